import type { Locations } from "../../base/locations.ts";
import type { AgentId } from "../registry.ts";

/** How Beckon lies on disk: one compiled executable, or Deno beside the bundle. */
export type Layout = "executable" | "bundle";

/** Whose settings get the hooks. */
export type Scope = "user" | "project" | "local";

/** Everything that one agent's entries follow from. */
export interface Site {
  agent: AgentId;
  /** The agent's own folder. */
  home: string;
  layout: Layout;
  /** What the hooks are told. */
  locations: Locations;
  /** The agent's files that hold our entries. */
  settings: string[];
  /** The agent's version, where the entries depend on it and it is known. */
  agentVersion?: string;
  legacyNotify: boolean;
  sidecar: boolean;
}

/** How one of the agent's files gains and loses our entries. Both are pure, and take "" for a missing file. */
export interface Edit {
  path: string;
  add(text: string): string;
  remove(text: string): string;
  /** What the person must know about this change. */
  warnings?(before: string, after: string): string[];
}

/** What is particular to installing into one agent. */
export interface Installer {
  /** The variable that moves the agent's folder. */
  homeVariable: string;
  defaultHome(): string;
  /** The file of each scope that the agent has. `project` is the current folder. */
  scopes(home: string, project: string): { user: string } & Partial<Record<Scope, string>>;
  edits(site: Site): Edit[];
  /** Files that are wholly ours, by path. They are written before the edits, and removed after them. */
  ownFiles?(site: Site): Record<string, string>;
  /** Asks the agent for its version, where the entries depend on it. */
  version?(): Promise<string | undefined>;
  /** Matches files, under the agent's folder, that it makes only when a session begins to work. */
  sessions: string;
  /** What is left for the person to do once the entries have changed. */
  nextStep: string;
}
