import icon from "../../../config/icon.svg" with { type: "text" };
import { readIfThere, writeAtomic } from "../../base/files.ts";
import { run, type RunResult } from "../../base/run.ts";
import { escapeHtml } from "../../message/escape.ts";
import type { Receipt } from "../../model/outcome.ts";
import type { Place } from "../../model/place.ts";
import { sessionEnv } from "../../platform/host.ts";
import type { Program, Request } from "../kit/channel.ts";
import type { Banner } from "./banner.ts";

// https://specifications.freedesktop.org/notification-spec/latest/
const SERVICE = "org.freedesktop.Notifications";
const PATH = "/org/freedesktop/Notifications";
const MISSING = "no gdbus, busctl or notify-send: install libglib2.0-bin or libnotify-bin";

const gdbus = (method: string, ...args: string[]): string[] =>
  ["gdbus", "call", "--session", "--dest", SERVICE, "--object-path", PATH, "--method", `${SERVICE}.${method}`, "--"]
    .concat(args);
const busctl = (method: string, ...args: string[]): string[] =>
  ["busctl", "--user", "call", "--", SERVICE, PATH, SERVICE, method].concat(args);

/** Shows a banner through the session's notification daemon. */
export async function show({ words: { title, short }, message, settings, silent, state }: Banner): Promise<Request> {
  const env = sessionEnv(message.place);
  const body = await takesMarkup(message.place) ? escapeHtml(short) : short;
  const image = iconFile(state);
  const sound = settings.sound ?? "message-new-instant";
  // gdbus reads each argument as a literal, which a JSON string is.
  const literals = (...texts: string[]): string[] => texts.map((text) => JSON.stringify(text));
  const hints = silent ? `{"suppress-sound": <true>}` : `{"sound-name": <${JSON.stringify(sound)}>}`;
  const hint = silent ? ["suppress-sound", "b", "true"] : ["sound-name", "s", sound];
  const option = silent ? "boolean:suppress-sound:true" : `string:sound-name:${sound}`;
  const programs: Program[] = [
    gdbus("Notify", '"Beckon"', "0", ...literals(image, title, body), "[]", hints, "-1"),
    busctl("Notify", "susssasa{sv}i", "Beckon", "0", image, title, body, "0", "1", ...hint, "-1"),
    // It decodes backslash escapes in the body. It comes last because it cannot close a banner.
    ["notify-send", "-a", "Beckon", "-i", image, "-h", option, "--", title, body.replaceAll("\\", "\\\\")],
  ].map((command) => ({ command, env, receipt }));
  return { programs, missing: MISSING };
}

/** Closes it. */
export function hide({ message }: Banner, { id }: Receipt): Request {
  const commands = [gdbus("CloseNotification", id), busctl("CloseNotification", "u", id)];
  return { programs: commands.map((command) => ({ command, env: sessionEnv(message.place) })), missing: MISSING };
}

/** Whether the session has a notification daemon. Undefined when there is no program to ask with. */
export async function daemonAnswers(place: Place): Promise<boolean | undefined> {
  const answer = await capabilities(place);
  return answer && answer.code === 0;
}

function receipt(stdout: string): Receipt | undefined {
  const id = /^(?:\(uint32|u) (\d+)/.exec(stdout)?.[1];
  return id ? { id } : undefined;
}

// A daemon without markup would show the entities. Nearly all have it, so that is assumed when none answers.
async function takesMarkup(place: Place): Promise<boolean> {
  const answer = await capabilities(place);
  return answer?.code !== 0 || answer.stdout.includes("body-markup");
}

async function capabilities(place: Place): Promise<RunResult | undefined> {
  for (const ask of [gdbus, busctl]) {
    const answer = await run(ask("GetCapabilities"), { env: sessionEnv(place), timeout: 2000 }).catch(() => undefined);
    if (answer) return answer;
  }
}

// The daemon reads the icon from a file, and a compiled Beckon has none beside it.
function iconFile(state: string): string {
  const path = `${state}/icons/beckon.svg`;
  try {
    if (readIfThere(path) !== icon) writeAtomic(path, icon);
  } catch {
    // The disk may be full. A daemon that cannot find the icon shows the banner without it.
  }
  return path;
}
