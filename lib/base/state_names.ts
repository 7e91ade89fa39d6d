/** Every file and folder in the state folder. */
export const STATE_NAMES = {
  /** The signals that the worker has not yet recorded, one in each file. */
  spool: "spool",
  state: "state.json",
  history: "history.jsonl",
  /** Tells a hook whether its signal needs a worker. */
  pending: "pending",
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
} as const;

/** The path of one of them. */
export function statePath(stateFolder: string, name: keyof typeof STATE_NAMES): string {
  return `${stateFolder}/${STATE_NAMES[name]}`;
}

/** Whether a name in the state folder is one of ours, or a rotated, set-aside or half-written copy of one. */
export function isStateName(name: string): boolean {
  return Object.values<string>(STATE_NAMES).includes(name.replace(/\.(1|damaged|\d+\.tmp)$/, ""));
}
