import { confirm, password, select, text } from "@clack/prompts";
import type { Env } from "../../../base/env.ts";
import { listSettings, type NamedSetting, readSetting } from "../../../base/settings.ts";
import { asNumber } from "../../../base/values.ts";
import { isPlaceholder } from "../../../config/predecessors/words.ts";
import type { Section } from "../../../config/read/document.ts";
import { withoutLogin } from "../../../config/read/masked.ts";
import { expand } from "../../../config/read/secrets.ts";
import { COMMON } from "../../../model/config.ts";
import type { Kind } from "../../../model/kinds.ts";
import { plain, style } from "../../kit/output.ts";
import type { Choice } from "./channels.ts";
import { answer } from "./prompts.ts";

/** What a team chat gets when it is to hear only of an agent that is stuck. */
const URGENT_KINDS: Kind[] = ["approval", "question", "failed"];

/** Asks for what a channel cannot do without, offers the rest, and returns what differs from the file. */
export async function askSettings({ type, written, state }: Choice, variables: Env): Promise<Section> {
  const changes: Section = {};
  const settings = listSettings(type.settings);
  // A hosted service needs no login of ours, but a server of one's own may.
  const server = type.settings.server?.default;
  const isHosted = server !== undefined && (written.server ?? server) === server;
  const main = settings.filter(({ required, find }) => required || (find && !isHosted));
  for (const setting of main) Object.assign(changes, await askSetting(setting, written, variables));
  const isNew = state !== "on";
  if (!type.local && !type.program) Object.assign(changes, await askWhen(written, isNew));
  if (type.teamChat && isNew && written.events === undefined) {
    const message = "Only approvals, questions and errors?";
    if (await answer(confirm({ message }))) changes.events = URGENT_KINDS;
  }
  const description = "How long it waits for you before it sends, such as 15 s or 5 min";
  const delay = { ...COMMON.delay, name: "delay", description, default: type.delay };
  const rest = [delay, ...settings.filter((setting) => !main.includes(setting))];
  for (let setting; (setting = await pickSetting(rest));) {
    Object.assign(changes, await askSetting(setting, { ...written, ...changes }, variables));
  }
  return changes;
}

/** Asks whether a channel holds its alerts while the person is at the computer. A new one does by default. */
export async function askWhen(written: Section, isNew: boolean): Promise<Section> {
  const wasAway = readSetting(COMMON.when, written.when).value === "away";
  const message = "Only when you are away from the computer?";
  const isAway = await answer(confirm({ message, initialValue: wasAway || (isNew && written.when === undefined) }));
  return isAway === wasAway ? {} : { when: isAway ? "away" : "always" };
}

function pickSetting(settings: NamedSetting[]): Promise<NamedSetting | undefined> {
  const options = settings.map((value) => {
    const label = value.name.replace(/^./, (first) => first.toUpperCase()).replaceAll("_", " ");
    return { value, label, hint: value.description };
  });
  const none = { value: undefined, label: "No, save it" };
  return answer(select<NamedSetting | undefined>({ message: "Change anything else?", options: [none, ...options] }));
}

/** Asks until the answer is valid, and returns it as a change, or no change. */
export async function askSetting(setting: NamedSetting, written: Section, variables: Env): Promise<Section> {
  const current = isPlaceholder(written[setting.name]) ? undefined : written[setting.name];
  const standing = current ?? setting.default;
  const options = setting.choices?.map((value) => ({ value }));
  const value = options
    ? await answer(select({ message: setting.description, options, initialValue: standing as string }))
    : await askText(setting, standing, variables);
  return value === undefined || value === standing ? {} : { [setting.name]: value };
}

async function askText(setting: NamedSetting, standing: unknown, variables: Env): Promise<unknown> {
  const { description, find, secret, required } = setting;
  const read = (typed = ""): unknown => typed.trim() ? valueOf(typed.trim(), setting) : undefined;
  const validate = (typed?: string): string | undefined => {
    try {
      const { problem } = readSetting(setting, expand(read(typed) ?? standing, variables));
      return problem && `It ${problem}`;
    } catch (error) {
      return plain((error as Error).message);
    }
  };
  const shown = secret || typeof standing === "object" ? "the present one" : plain(String(withoutLogin(standing)));
  const onEnter = standing !== undefined ? ` (Enter keeps ${shown})` : required ? "" : " (Enter skips it)";
  const where = find && standing === undefined ? `\n${style.dim(find)}` : "";
  return read(await answer((secret ? password : text)({ message: description + onEnter + where, validate })));
}

/** A typed answer as the file should hold it: a list or an object if it is JSON, and a number where one is wanted. */
function valueOf(typed: string, setting: NamedSetting): unknown {
  if (typeof setting.default === "number") return asNumber(typed);
  try {
    // Also takes the quotes off a value that was pasted with them.
    return /^["[{]/.test(typed) ? JSON.parse(typed) : typed;
  } catch {
    return typed;
  }
}
