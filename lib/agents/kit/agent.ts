import type { Env } from "../../base/env.ts";
import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import type { Adapter } from "./adapter.ts";
import type { Payload } from "./values.ts";
import type { Follower } from "./follower.ts";
import type { Installer } from "./installer.ts";

/**
 * Everything that the rest of Beckon knows about one agent. The hook loads every agent's `agent.ts`, so that file may
 * import no package and no `node:` module. What needs them is loaded from `./installer.ts`, `./evidence.ts` and
 * `./follower.ts`, which the hook's bundle leaves out by those names.
 */
export interface Agent {
  /** Its name on the command line and in stored files. */
  id: string;
  /** Its name as people know it. */
  name: string;
  /** Its own folder: `variable`'s value (or the `subfolder` of that) if it is set, and otherwise `standard`. */
  home: { variable: string; subfolder?: string; standard(env: Env): string };
  read: Adapter;
  /** The id of the session that one of its payloads names. */
  sessionOf(payload: Payload): string | undefined;
  /** The variable in which a hook finds the agent's process id. Without one, the agent is the hook's parent. */
  pidVariable?: string;
  /** The variable in which the programs that it starts inherit its session's id. */
  sessionVariable?: string;
  /** The command that opens a session again. */
  resume?(session: string): string[];
  /** Starts a conversation with an agent that keeps one process of ours running: `hook AGENT --sidecar`. */
  sidecar?(): Sidecar;
  /** The name of a thread that reads the terminal and nothing else, so that its reads can prove a key. */
  keyboardThread?: string;
  /** The bundle ids of its own Mac apps, whose icon its banners carry. */
  macApps?: string[];
  /** The flags of `beckon install` that only this agent has, each with its help. */
  installFlags?: Record<string, string>;
  installer(): Promise<Installer>;
  evidence?(): Promise<EvidenceReader>;
  follower?(): Promise<Follower>;
}

/** Asks an agent's own files about an open alert. */
export type EvidenceReader = (alert: OpenAlert) => Evidence;

/** Our side of a conversation in lines of JSON. */
export interface Sidecar {
  /** The answer to a message, if the agent waits for one. */
  reply(message: Payload): Payload | undefined;
  isLast(message: Payload): boolean;
  read: Adapter;
}

/** The agent's own folder in an environment. */
export function agentHome({ home }: Agent, env: Env): string {
  const moved = env(home.variable)?.trim();
  if (!moved) return home.standard(env);
  return home.subfolder ? `${moved}/${home.subfolder}` : moved;
}
