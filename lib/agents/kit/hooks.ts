/** One hook that an agent must run for Beckon. Whatever raises an alert is awaited, and a hook on every tool is not. */
export interface Hook {
  event: string;
  matcher?: string;
  /** The agent does not wait for it. Such a hook can be late, or be killed when a headless run ends. */
  async?: boolean;
  /** It can only end an alert or give a tool's notice, so the launcher skips it while neither can happen. */
  skippable?: boolean;
  /** Seconds. */
  timeout: number;
}

/** Hooks that the agent waits for. */
export const awaited = (...events: string[]): Hook[] => events.map((event) => ({ event, timeout: 10 }));

/** Hooks that the agent does not wait for. */
export const unawaited = (...events: string[]): Hook[] => awaited(...events).map((hook) => ({ ...hook, async: true }));

/** Hooks on every tool call. */
export const skippable = (...events: string[]): Hook[] =>
  unawaited(...events).map((hook) => ({ ...hook, skippable: true }));
