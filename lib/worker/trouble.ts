// A notifier fails silently, so Beckon says on the desktop when it cannot do its job.
import { deliver } from "../channels/transport.ts";
import type { Config } from "../config/config.ts";
import { interpret } from "../config/load.ts";
import type { State } from "../policy/state.ts";
import type { Origin } from "../signal.ts";
import { hash } from "../store/hash.ts";
import type { Entry } from "../store/history.ts";

/** How many deliveries in a row must fail before the person is told. */
export const FAILURES_TO_REPORT = 3;

/** What is wrong with a configuration, if it costs a channel and the person has not been told today. */
export function configTrouble(state: State, { problems }: Config, now: number): string | undefined {
  const text = problems.find(({ scope }) => scope !== "setting")?.text;
  if (text === undefined || state.told[hash(text)]) return undefined;
  state.told[hash(text)] = { at: now };
  return text;
}

/** Shows a trouble on the desktop, whether or not that channel is on. Returns the history's entry. */
export async function report(
  text: string,
  { place, trials }: Pick<Origin, "place" | "trials">,
  config: Config,
  state: string,
): Promise<Entry> {
  const desktop = config.channels.find(({ type }) => type === "desktop") ?? interpret({}, () => undefined).channels[0];
  await deliver(desktop, { id: hash(text), place, trials, type: "trouble", text }, config, state);
  return { at: Date.now(), type: "note", reason: text };
}
