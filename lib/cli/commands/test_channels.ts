import { processEnv } from "../../base/env.ts";
import { suggest } from "../../base/suggest.ts";
import { findChannel } from "../../channels/registry.ts";
import { listedIn } from "../../config/read/listed.ts";
import { loadConfig } from "../../config/read/load.ts";
import type { Config } from "../../model/config.ts";
import type { Outcome } from "../../model/outcome.ts";
import { bannerCure, showsBanners, wasSeen } from "../kit/banners.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { plain, print, printJson, style } from "../kit/output.ts";
import { printProblems } from "../kit/phrases.ts";
import { answerOf, sendTest } from "../kit/test_message.ts";
import { printWrapped } from "../kit/wrap.ts";

/** What a channel answered, or why it was not tried. */
type Result = Outcome | { status: "off"; reason?: string } | { status: "broken"; reason?: string };

/** `beckon test`: sends on every channel, or on one, whatever the delays, the switches and the quiet hours say. */
export async function test({ args: [wanted], flags, locations }: Invocation): Promise<number> {
  const config = loadConfig(locations.config);
  const unused = listedIn(config, processEnv).filter(({ state }) => state !== "on")
    .map((listed) => ({ ...listed, type: listed.type?.type }));
  const all = [...config.channels, ...unused];
  const chosen = wanted === undefined ? all : choose(wanted, all, config);
  const results = await Promise.all(chosen.map(async (channel) => {
    const outcome: Result = "settings" in channel
      ? await sendTest(channel, config, locations.state)
      : { status: channel.state as "off" | "broken", reason: channel.problem };
    if (outcome.status === "off" && wanted === undefined) return [];
    if (!flags.has("json")) printResult(channel, outcome, locations.state);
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

function printResult(channel: { name: string; type?: string }, result: Result, stateFolder: string): void {
  const isUnproven = result.status === "sent" && result.unconfirmed && !wasSeen(stateFolder, result.unconfirmed);
  printWrapped(inWords(result), `${isUnproven ? style.yellow("?") : MARKS[result.status]} ${plain(channel.name)}: `);
  if (showsBanners(channel) && (isUnproven || result.status === "failed")) {
    printWrapped(`If no banner showed: ${bannerCure(channel)}`, "  ");
  }
}

function inWords(result: Result): string {
  if (result.status === "off") return "switched off in the configuration, so nothing was sent";
  return result.status === "broken" ? plain(result.reason!) : answerOf(result);
}
