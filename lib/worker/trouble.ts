// A notifier fails silently, so Beckon says on the desktop when it cannot do its job.
import { hash } from "../base/hash.ts";
import { defaultChannel } from "../config/read/load.ts";
import type { Config } from "../model/config.ts";
import { envOf } from "../model/environment.ts";
import type { Origin } from "../model/signal.ts";
import { LIFETIME } from "../policy/alerts.ts";
import { ensureLane } from "../policy/claim.ts";
import type { Inputs } from "../policy/inputs.ts";
import { OUTAGE } from "../policy/outcome.ts";
import type { Dispatch, Plan, Sending } from "../policy/plan.ts";
import { findDelivery } from "../policy/queue.ts";
import { ASKED_TO_WAIT, NEXT_TRY } from "../policy/stages_timing.ts";
import type { Entry } from "../store/history.ts";
import type { Lane, State } from "../store/state.ts";

/** How many deliveries in a row must fail on a channel that is no phone or chat before the person is told. */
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

/** The phones and chats on which a delivery has been failing for a while, and is still being tried. */
export function outageTroubles(state: State, { queued }: Plan, now: number): Trouble[] {
  return queued.flatMap((each) => {
    const { failure, firstAt = now, lane = "" } = findDelivery(each) ?? {};
    const isBeingTried = [NEXT_TRY, ASKED_TO_WAIT].includes(each.waiting?.wait ?? NEXT_TRY);
    if (each.channel.reach !== "remote" || !isBeingTried) return [];
    if (!failure || now - firstAt < OUTAGE || !isNews(ensureLane(state, lane), now)) return [];
    const text = `${each.channel.name} is not getting through, and is being tried again: ${failure}`;
    return { ...each.shown.origin, text, config: each.config };
  });
}

/** Says that a delivery has failed for good, if that is news. `results` are the entries of a send's outcome. */
export function failureTrouble(state: State, dispatch: Dispatch, results: Entry[], now: number): Trouble | undefined {
  const { channel, config, message: { place, trials } } = dispatch;
  const failure = results.find(({ type }) => type === "failed" || type === "in_doubt");
  const lane = state.lanes[dispatch.lane];
  if (!failure || (channel.reach !== "remote" && lane.failures < FAILURES_TO_REPORT) || !isNews(lane, now)) return;
  const what = lane.failures > 1 ? "keeps failing" : failure.type === "failed" ? "failed" : "may have missed an alert";
  return { place, trials, text: `${channel.name} ${what}: ${failure.reason}`, config };
}

/** A lane's trouble is told once, and again only after it has worked in between, or the next day. */
function isNews(lane: Lane, now: number): boolean {
  if (now - (lane.reportedAt ?? -Infinity) < LIFETIME) return false;
  lane.reportedAt = now;
  return true;
}

/** A trouble's banner, which is shown whether or not the desktop channel is on. */
export function troubleMessage({ text, place, trials, config }: Trouble): Sending {
  const channel = config.channels.find(({ type }) => type === "desktop") ?? defaultChannel(envOf(place));
  return { channel, config, message: { id: hash(text), place, trials, type: "trouble", text } };
}
