// A notifier fails silently, so Beckon says on the desktop when it cannot do its job.
import { hash } from "../base/hash.ts";
import { interpret } from "../config/read/load.ts";
import type { Config } from "../model/config.ts";
import type { Origin } from "../model/signal.ts";
import type { Inputs } from "../policy/inputs.ts";
import type { Dispatch, Plan } from "../policy/plan.ts";
import type { Entry } from "../store/history.ts";
import type { State } from "../store/state.ts";

/** How many deliveries in a row must fail before the person is told. */
const FAILURES_TO_REPORT = 3;

export interface Trouble extends Pick<Origin, "place" | "trials"> {
  text: string;
  config: Config;
}

/** What is wrong with the configurations of new alerts, if it costs a channel and the person has not been told today. */
export function configTroubles(state: State, { entries, open }: Plan, inputs: Inputs): Trouble[] {
  const raised = new Set(entries.filter(({ type }) => type === "raised").map(({ id }) => id));
  return open.filter(({ raises }) => raised.has(raises[0].id)).flatMap(({ primary: { origin } }) => {
    const config = inputs.config(origin);
    const text = config.problems.find(({ scope }) => scope !== "setting")?.text;
    if (text === undefined || state.told[hash(text)]) return [];
    state.told[hash(text)] = { at: inputs.now };
    return { ...origin, text, config };
  });
}

/** Says that a channel keeps failing, if that has just become so. `results` are the entries of a send's outcome. */
export function channelTrouble(state: State, dispatch: Dispatch, results: Entry[]): Trouble | undefined {
  const { lane, channel, config, message } = dispatch;
  const failure = results.find(({ type }) => type === "failed");
  if (!failure || state.lanes[lane].failures !== FAILURES_TO_REPORT) return undefined;
  return { ...message, text: `${channel.name} keeps failing: ${failure.reason}`, config };
}

/** A trouble's banner, which is shown whether or not the desktop channel is on. */
export function troubleMessage({ text, place, trials, config }: Trouble): Omit<Dispatch, "lane"> {
  const channel = config.channels.find(({ type }) => type === "desktop") ?? interpret({}, () => undefined).channels[0];
  return { channel, config, message: { id: hash(text), place, trials, type: "trouble", text } };
}
