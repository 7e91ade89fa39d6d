import { FIRST_HOST, HOST_SUFFIX, ownerSuffixes } from "./state_owner.ts";

/** Every file and folder in the state folder. */
export const STATE_NAMES = {
  /** The signals that the worker has not yet recorded, one in each file. */
  spool: "spool",
  state: "state.json",
  /** The sessions that have changed since the state was saved. */
  journal: "state.journal",
  history: "history.jsonl",
  /** Tells a hook whether its signal needs a worker. */
  pending: "pending",
  /** Is there while a tool call needs no hook, for the launcher to see. */
  quiet: "quiet",
  workerLock: "worker.lock",
  speechLock: "speech.lock",
  switches: "switches.json",
  /** The notices that each configuration has on, for the hook. */
  notices: "notices.json",
  /** The agents' homes that Beckon was installed into. */
  homes: "homes.json",
  /** What `beckon task` has marked. */
  tasks: "tasks",
  /** What one of an agent's processes leaves for another. */
  links: "links",
  icons: "icons",
  firstHost: FIRST_HOST,
  /** The ways of showing a banner that the person has seen work. */
  bannerSeen: "banner-seen",
} as const;

/** What belongs to one worker. All else is shared by the hosts and users of a state folder. */
const OF_ONE_WORKER = ["spool", "state", "journal", "pending", "quiet", "workerLock", "speechLock", "links"];

/** The path of one of them. */
export function statePath(stateFolder: string, name: keyof typeof STATE_NAMES): string {
  const path = `${stateFolder}/${STATE_NAMES[name]}`;
  if (!OF_ONE_WORKER.includes(name)) return path;
  const { host, user } = ownerSuffixes(stateFolder);
  // The launcher does not look up which host was the first.
  return path + (name === "quiet" ? HOST_SUFFIX : host) + user;
}

/** Whether a name in the state folder is one of ours, or a rotated, set-aside or half-written copy of one. */
export function isStateName(name: string): boolean {
  return Object.values<string>(STATE_NAMES).includes(name.replace(/@.*|\.(1|damaged|\d+\.tmp)$/, ""));
}
