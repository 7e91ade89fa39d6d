import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { isProgram, which } from "../../../base/which.ts";
import { daemonAnswers } from "../../../channels/desktop/freedesktop.ts";
import { FAULTS } from "../../../channels/faults.ts";
import type { Program, ProgramRequest, Request } from "../../../channels/kit/channel.ts";
import { requestOf } from "../../../channels/transport.ts";
import { secretsFile } from "../../../config/read/secrets.ts";
import { placeOf } from "../../../hook/origin.ts";
import type { ChannelConfig, Config } from "../../../model/config.ts";
import { fault, type Finding, ok, warning } from "../../../model/finding.ts";
import type { Place } from "../../../model/place.ts";
import { desktopSystem } from "../../../platform/host.ts";
import { idleTime } from "../../../platform/idle.ts";
import { latestAttempt } from "../../../store/attempts.ts";
import { readHistory } from "../../../store/history_reader.ts";
import type { Entry } from "../../../store/history.ts";
import { bannerCure, showsBanners, wasSeen } from "../../kit/banners.ts";
import { ago } from "../../kit/phrases.ts";

const RECENT = 7 * 86_400_000;

/** Checks that each channel has what it needs on this machine, and how its latest delivery went. Sends nothing. */
export async function checkChannels(config: Config, stateFolder: string): Promise<Finding[]> {
  const place = placeOf(Deno.ppid);
  const [away, ...findings] = await Promise.all([
    checkAway(config, place),
    ...config.channels.map((channel) => checkChannel(channel, config, place, stateFolder)),
  ]);
  return [...findings, ...away, ...checkOwnTrouble(stateFolder)];
}

/** Trouble of Beckon's own matters only while nothing has been sent since. A note with an id is about one alert. */
function checkOwnTrouble(stateFolder: string): Finding[] {
  const entry = readHistory(stateFolder).find(({ type, id, at }) =>
    Date.now() - at > RECENT || type === "sent" || type === "failed" || (type === "note" && !id)
  );
  if (entry?.type !== "note" || Date.now() - entry.at > RECENT) return [];
  return [warning(`${entry.reason} (${ago(entry.at)}).`, "See beckon log.")];
}

async function checkChannel(
  channel: ChannelConfig,
  config: Config,
  place: Place,
  stateFolder: string,
): Promise<Finding> {
  const { name } = channel;
  // The request is never made. It shows which programs the channel would run.
  const request = await requestOf(channel, { id: "doctor", type: "test", place, trials: [] }, config, stateFolder);
  const missing = await checkNeeds(channel, request, place);
  if (missing) return missing;
  const latest = latestAttempt(stateFolder, name);
  if (latest && latest.type !== "sent") return explainFailure(channel, latest, config);
  const unconfirmed = latest ? latest.unconfirmed : "programs" in request && firstInstalled(request)?.unconfirmed;
  if (!unconfirmed) {
    return ok(`${name}: ${latest ? `sent ${ago(latest.at)}` : "ready, and not used in the last week"}.`);
  }
  const when = latest ? `handed over ${ago(latest.at)}` : "not used in the last week";
  if (wasSeen(stateFolder, unconfirmed)) return ok(`${name}: ${when}. You have seen its banners before.`);
  return warning(
    `${name}: ${when}, and nobody has confirmed that its banners show${latest ? `: ${unconfirmed}` : ""}.`,
    `Run beckon setup, choose ${name}, and send a test message. If none shows: ${bannerCure(channel)}`,
  );
}

function explainFailure(channel: ChannelConfig, entry: Entry, { path }: Config): Finding {
  const { name } = channel;
  if (entry.type === "in_doubt" && !entry.fault) {
    return warning(`${name}: ${entry.reason} (${ago(entry.at)}).`, `Try it with beckon test ${name}.`);
  }
  const [cause, fix] = FAULTS[entry.fault ?? "refused"];
  const retried = entry.type === "retrying" ? " It is tried again for as long as the alert waits." : "";
  const why = showsBanners(channel) ? `: ${entry.reason}` : `, because ${cause} (${entry.reason})`;
  const text = `${name}: failed ${ago(entry.at)}${why}.${retried}`;
  const edited = path !== undefined && [path, secretsFile(path)].some((file) => modified(file) > entry.at);
  if (edited) return warning(`${text} The configuration has changed since.`, `Try it with beckon test ${name}.`);
  return fault(
    text,
    `${showsBanners(channel) ? `${bannerCure(channel)} Then` : `${fix}, then`} try beckon test ${name}.`,
  );
}

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function firstInstalled({ programs }: ProgramRequest): Program | undefined {
  return programs.find(({ command: [name] }) => isAbsolute(name) ? isProgram(name) : which(name));
}

/** What the channel needs on this machine and does not find. */
async function checkNeeds({ name, type }: ChannelConfig, request: Request, place: Place): Promise<Finding | void> {
  const otherwise = "or disable the channel with beckon setup";
  if ("programs" in request && !firstInstalled(request)) {
    return fault(`${name}: ${request.missing}.`, `Provide that program, ${otherwise}.`);
  }
  if (type === "desktop" && desktopSystem(place) === "unix" && await daemonAnswers(place) === false) {
    const fix = `Start one, such as dunst, ${otherwise}. Over SSH, use the terminal channel or a phone.`;
    return fault(`${name}: no notification daemon answers in this session.`, fix);
  }
}

async function checkAway({ channels }: Config, place: Place): Promise<Finding[]> {
  const names = channels.filter(({ when }) => when === "away").map(({ name }) => name);
  if (names.length === 0 || await idleTime(place) !== undefined) return [];
  return [warning(
    `${names.join(", ")}: "when": "away" has no effect in this session, whose idle time is unknown, as over SSH.`,
    "Nothing is lost: alerts go out after their delay. Raise the delay if they come too soon.",
  )];
}
