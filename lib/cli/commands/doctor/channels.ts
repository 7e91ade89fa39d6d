import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { isProgram, which } from "../../../base/which.ts";
import { daemonAnswers } from "../../../channels/desktop/freedesktop.ts";
import { FAULTS } from "../../../channels/faults.ts";
import { requestOf } from "../../../channels/transport.ts";
import { secretsFile } from "../../../config/read/secrets.ts";
import { placeOf } from "../../../hook/origin.ts";
import type { ChannelConfig, Config } from "../../../model/config.ts";
import { fault, type Finding, ok, warning } from "../../../model/finding.ts";
import { desktopSystem } from "../../../platform/host.ts";
import { readHistory } from "../../../store/history_reader.ts";
import type { Entry } from "../../../store/history.ts";
import { ago } from "../../kit/phrases.ts";

const RECENT = 7 * 86_400_000;

/** Checks that each channel has what it needs on this machine, and how its latest delivery went. Sends nothing. */
export async function checkChannels(config: Config, stateFolder: string): Promise<Finding[]> {
  const latest = new Map<string | undefined, Entry>();
  let note: Entry | undefined;
  for (const entry of readHistory(stateFolder)) {
    if (Date.now() - entry.at > RECENT) break;
    // Trouble of Beckon's own matters only while nothing has been sent since.
    if (entry.type === "note" && latest.size === 0) note ??= entry;
    if (["sent", "failed"].includes(entry.type) && !latest.has(entry.channel)) latest.set(entry.channel, entry);
  }
  const findings = await Promise.all(
    config.channels.map(async (channel) =>
      await checkPrograms(channel, config, stateFolder) ?? checkDelivery(channel.name, latest.get(channel.name), config)
    ),
  );
  return note ? [...findings, warning(`${note.reason} (${ago(note.at)}).`, "See beckon log.")] : findings;
}

function checkDelivery(name: string, entry: Entry | undefined, { path }: Config): Finding {
  if (!entry) return ok(`${name}: ready, and not used in the last week.`);
  if (entry.type === "sent") return ok(`${name}: delivered ${ago(entry.at)}.`);
  const [cause, fix] = FAULTS[entry.fault ?? "refused"];
  const text = `${name}: failed ${ago(entry.at)}, because ${cause} (${entry.reason}).`;
  const edited = path !== undefined && [path, secretsFile(path)].some((file) => modified(file) > entry.at);
  if (edited) return warning(`${text} The configuration has changed since.`, `Try it with beckon test ${name}.`);
  return fault(text, `${fix}, then try beckon test ${name}.`);
}

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Has the channel build a request, which is never made, to see which programs it would run. */
async function checkPrograms(channel: ChannelConfig, config: Config, stateFolder: string): Promise<Finding | void> {
  const place = placeOf(Deno.ppid);
  const request = await requestOf(channel, { id: "doctor", type: "test", place, trials: [] }, config, stateFolder);
  const otherwise = "or disable the channel with beckon setup";
  const names = "programs" in request ? request.programs.map(({ command }) => command[0]) : [];
  if ("programs" in request && !names.some((name) => isAbsolute(name) ? isProgram(name) : which(name))) {
    return fault(`${channel.name}: ${request.missing}.`, `Provide that program, ${otherwise}.`);
  }
  if (channel.type === "desktop" && desktopSystem(place) === "unix" && await daemonAnswers(place) === false) {
    const fix = `Start one, such as dunst, ${otherwise}. Over SSH, use the terminal channel or a phone.`;
    return fault(`${channel.name}: no notification daemon answers in this session.`, fix);
  }
}
