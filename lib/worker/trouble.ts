// A notifier fails silently, so Beckon says on the desktop when it cannot do its job.
import { hash } from "../base/hash.ts";
import { deliver } from "../channels/transport.ts";
import { interpret } from "../config/read/load.ts";
import type { Config } from "../model/config.ts";
import type { Origin } from "../model/signal.ts";
import type { Entry } from "../store/history.ts";
import type { State } from "../store/state.ts";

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
