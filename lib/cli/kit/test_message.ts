import { deliver } from "../../channels/transport.ts";
import { placeOf, trialsOf } from "../../hook/origin.ts";
import type { ChannelConfig, Config } from "../../model/config.ts";
import type { Message } from "../../model/message.ts";
import type { Outcome } from "../../model/outcome.ts";
import { appendHistory } from "../../store/history.ts";
import { plain } from "./output.ts";

/** Sends one test message from this terminal. It goes into the history, so `doctor` sees that a fault is mended. */
export async function sendTest(channel: ChannelConfig, config: Config, stateFolder: string): Promise<Outcome> {
  const id = `test${crypto.randomUUID().slice(0, 8)}`;
  const message: Message = { id, type: "test", place: placeOf(Deno.pid), trials: trialsOf() };
  const outcome = await deliver(channel, message, config, stateFolder);
  if (outcome.status === "skipped") return outcome;
  const how = outcome.status === "sent"
    ? { reason: "a test", unconfirmed: outcome.unconfirmed }
    : { reason: outcome.reason, fault: outcome.fault };
  try {
    appendHistory(stateFolder, [{ at: Date.now(), type: outcome.status, channel: channel.name, ...how }]);
  } catch {
    // The answer is still printed, and `doctor` reports a state folder that cannot be written.
  }
  return outcome;
}

/** A channel's answer to a test, in words. */
export function answerOf(outcome: Outcome): string {
  if (outcome.status !== "sent") return plain(`${outcome.status}: ${outcome.reason}`);
  if (outcome.unconfirmed) return plain(`handed over: ${outcome.unconfirmed}`);
  return plain(outcome.answer ? `sent: ${outcome.answer}` : "sent");
}
