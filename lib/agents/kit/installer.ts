import type { Locations } from "../../base/locations.ts";
import type { Finding } from "../../model/finding.ts";
import type { Notices } from "../../model/notices.ts";
import type { Hook } from "./hooks.ts";

/** How Beckon lies on disk: one compiled executable, or Deno beside the bundle. */
export type Layout = "executable" | "bundle";

/** Whose settings get the hooks. */
export type Scope = "user" | "project" | "local";

/** Beckon as it is installed into one agent: everything that the entries follow from. */
export interface Installation {
  agent: string;
  agentHome: string;
  layout: Layout;
  /** Where the hooks find the configuration and the state. */
  locations: Locations;
  /** The agent's files that hold our entries. */
  settingsFiles: string[];
  /** The agent's version, where the entries depend on it and it is known. */
  agentVersion?: string;
  /** What the agent's own install flags chose: `--x` sets `x` to true, and `--no-x` sets it to false. */
  options: Record<string, boolean>;
}

/** How one of the agent's files gains and loses our entries. Both are pure, and "" stands for no file. */
export interface Edit {
  path: string;
  /** The file is edited only if this option is on. */
  option?: string;
  add(text: string): string;
  remove(text: string): string;
  /** Describes each entry of ours that `remove` has to leave in this text. */
  leftovers?(text: string): string[];
  /** What the person must know about this change. */
  warnings?(before: string, after: string): string[];
}

/** One of the agent's files that `install` and `doctor` look into, if it exists. */
export interface Inspection {
  path: string;
  /** What in it keeps our hooks from running. `text` comes without the file's BOM. */
  obstacles(text: string, hasBom: boolean): Finding[];
  /** The commands that it makes the agent run, among which another notifier may be. */
  commands?(text: string): unknown[];
}

/** What is particular to installing into one agent. */
export interface Installer {
  /** The file of each scope that the agent has. `project` is the current folder. */
  scopes(agentHome: string, project: string): { user: string } & Partial<Record<Scope, string>>;
  /** The agent reads our entry from one place only, so `--settings` does not apply. */
  fixedFile?: boolean;
  /** Its hooks, from which the launcher learns those that it may skip. */
  hooks?: Hook[];
  edits(installation: Installation, notices: Notices): Edit[];
  /** Files that are wholly ours, by path. They are written before the edits, and removed after them. */
  ownFiles?(installation: Installation): Record<string, string>;
  /** Asks the agent for its version, where the entries depend on it. */
  version?(): Promise<string | undefined>;
  inspections?(installation: Installation): Inspection[];
  /** The names of the plugins that the agent has switched on. `read` gives the text of a file in its home. */
  enabledPlugins?(read: (name: string) => string): string[];
  /** Asks the agent itself whether it runs our hooks, which came by a direct install or by the plugin. */
  checkLoaded?(agentHome: string, route: "direct" | "plugin"): Promise<Finding[]>;
  /** The files that make the repository a plugin of this agent, by their paths in it. */
  manifests?: Record<string, object>;
  /** Matches files, under the agent's home, that it makes only when a session begins to work. */
  sessions?: string;
  /** What is left for the person to do once the entries have changed. */
  nextStep: string;
  /** What makes the agent see a changed environment, if restarting it is not enough. */
  restartStep?: string;
}
