import { processEnv } from "../../base/env.ts";
import { suggest } from "../../base/suggest.ts";
import { findChannel } from "../../channels/registry.ts";
import { deliver } from "../../channels/transport.ts";
import { listedIn } from "../../config/read/listed.ts";
import { loadConfig } from "../../config/read/load.ts";
import { placeOf, trialsOf } from "../../hook/origin.ts";
import type { ChannelConfig, Config } from "../../model/config.ts";
import type { Message } from "../../model/message.ts";
import type { Outcome } from "../../model/outcome.ts";
import { appendHistory } from "../../store/history.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { plain, print, printJson, style } from "../kit/output.ts";
import { printWrapped } from "../kit/wrap.ts";
import { printProblems } from "../kit/phrases.ts";

/** `beckon test`: sends on every channel, or on one, whatever the delays, the switches and the quiet hours say. */
export async function test({ args: [wanted], flags, locations }: Invocation): Promise<number> {
  const config = loadConfig(locations.config);
  const unused = listedIn(config, processEnv).filter(({ state }) => state !== "on")
    .map((listed) => ({ ...listed, type: listed.type?.type }));
  const all = [...config.channels, ...unused];
  const chosen = wanted === undefined ? all : choose(wanted, all, config);
  const results = await Promise.all(chosen.map(async (channel) => {
    const outcome = "settings" in channel
      ? await sendTest(channel, config, locations.state)
      : { status: channel.state as "off" | "broken", reason: channel.problem };
    if (outcome.status === "off" && wanted === undefined) return [];
    if (!flags.has("json")) printWrapped(answerOf(outcome), `${MARKS[outcome.status]} ${plain(channel.name)}: `);
    return { channel: channel.name, ...outcome, receipt: undefined, retryAfter: undefined };
  })).then((results) => results.flat());

  const unreadable = config.problems.some(({ scope }) => scope === "file");
  const tried = results.filter(({ status }) => status !== "off");
  const ok = !unreadable && tried.length > 0 && tried.every(({ status }) => status === "sent" || status === "skipped");
  if (flags.has("json")) printJson({ ok, results, problems: config.problems });
  else {
    if (results.length === 0) print("Every channel is switched off. Choose one with: beckon setup");
    printProblems(config.problems.filter(({ text }) => !unused.some(({ problem }) => problem === text)));
  }
  return Number(!ok);
}

const MARKS = {
  sent: style.green("✓"),
  skipped: style.yellow("-"),
  off: style.yellow("-"),
  failed: style.red("✗"),
  broken: style.red("✗"),
};

/** The channel of this name, or else all of this type. */
function choose<T extends { name: string; type?: string }>(wanted: string, all: T[], config: Config): T[] {
  const type = findChannel(wanted.toLowerCase())?.type;
  const named = all.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const chosen = named.length > 0 ? named : all.filter((channel) => type && channel.type === type);
  if (chosen.length > 0) return chosen;
  const broken = config.problems.find(({ scope }) => scope === "file");
  if (broken || type) throw new Error(broken?.text ?? `There is no ${type} channel yet. Add it with: beckon setup`);
  throw new UsageError(`Unknown channel "${wanted}": ${suggest(wanted, all.map(({ name }) => name))}`);
}

/** Sends one test message from this terminal. It goes into the history, so `doctor` sees that a fault is mended. */
export async function sendTest(channel: ChannelConfig, config: Config, stateFolder: string): Promise<Outcome> {
  const id = `test${crypto.randomUUID().slice(0, 8)}`;
  const message: Message = { id, type: "test", place: placeOf(Deno.pid), trials: trialsOf() };
  const outcome = await deliver(channel, message, config, stateFolder);
  if (outcome.status === "skipped") return outcome;
  const how = outcome.status === "sent" ? { reason: "a test" } : { reason: outcome.reason, fault: outcome.fault };
  try {
    appendHistory(stateFolder, [{ at: Date.now(), type: outcome.status, channel: channel.name, ...how }]);
  } catch {
    // The answer is still printed, and `doctor` reports a state folder that cannot be written.
  }
  return outcome;
}

/** A channel's answer to a test, in words. */
export function answerOf(outcome: Outcome | { status: "off" | "broken"; reason?: string }): string {
  if (outcome.status === "sent") return plain(outcome.answer ? `sent: ${outcome.answer}` : "sent");
  if (outcome.status === "off") return "switched off in the configuration, so nothing was sent";
  return plain(outcome.status === "broken" ? outcome.reason! : `${outcome.status}: ${outcome.reason}`);
}
