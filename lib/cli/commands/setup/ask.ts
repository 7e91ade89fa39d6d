import { confirm, isCancel, password, select, text } from "@clack/prompts";
import type { Env } from "../../../base/env.ts";
import { listSettings, type NamedSetting, readSetting } from "../../../base/settings.ts";
import { asNumber } from "../../../base/values.ts";
import type { Channel } from "../../../channels/kit/channel.ts";
import { isPlaceholder } from "../../../config/predecessors/words.ts";
import type { Section } from "../../../config/read/document.ts";
import { withoutLogin } from "../../../config/read/masked.ts";
import { expand } from "../../../config/read/secrets.ts";
import { COMMON } from "../../../model/config.ts";
import { plain, style } from "../../kit/output.ts";
import { randomTopic } from "./ntfy.ts";

/** The person pressed Ctrl-C or Escape. */
export class Cancelled extends Error {}

/** A prompt's answer. Throws `Cancelled` if there is none. */
export async function answer<T>(prompt: Promise<T>): Promise<Exclude<T, symbol>> {
  const value = await prompt;
  if (isCancel(value)) throw new Cancelled();
  return value as Exclude<T, symbol>;
}

/** Asks for one channel's settings, and returns those that differ from what is `written`. */
export async function askSettings(type: Channel, written: Section, variables: Env): Promise<Section> {
  const changes: Section = {};
  const ask = async (setting: NamedSetting): Promise<void> => {
    const current = isPlaceholder(written[setting.name]) ? undefined : written[setting.name];
    const made = type.type === "ntfy" && setting.name === "topic" && current === undefined ? randomTopic() : undefined;
    const value = await askOne(setting, current, made, variables);
    if (value !== undefined && value !== current) changes[setting.name] = value;
  };
  const settings = listSettings(type.settings);
  const server = settings.find(({ name }) => name === "server");
  if (server) await ask(server);
  // A hosted service needs no login of ours, but a server of one's own may.
  const hosted = server?.default !== undefined &&
    (changes.server ?? written.server ?? server.default) === server.default;
  const main = settings.filter((it) => it !== server && (it.required || (it.find && !hosted)));
  for (const setting of main) await ask(setting);
  const delay = { name: "delay", description: "Seconds to wait for you before sending" };
  await ask({ ...COMMON.delay, ...delay, default: type.delay });

  const rest = settings.filter((setting) => setting !== server && !main.includes(setting));
  const message = `Change more? (${[...rest.map(({ name }) => name), "when"].join(", ")})`;
  if (!await answer(confirm({ message, initialValue: false }))) return changes;
  for (const setting of rest) await ask(setting);
  const when = { name: "when", description: "Send always, or only when the machine is idle or locked" };
  await ask({ ...COMMON.when, ...when });
  return changes;
}

/** Asks until the answer is valid. Gives undefined where the file needs no change. */
async function askOne(setting: NamedSetting, current: unknown, made: unknown, variables: Env): Promise<unknown> {
  const { name, description, find, secret, required, choices } = setting;
  const standing = current ?? made ?? setting.default;
  if (choices) {
    const options = choices.map((value) => ({ value }));
    const message = `${name}: ${description}`;
    const chosen = await answer(select({ message, options, initialValue: standing as string }));
    return chosen === standing ? undefined : chosen;
  }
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
  const keeps = made ? "Enter makes a random one" : `Enter keeps ${shown}`;
  const onEnter = standing !== undefined ? keeps : !required && "Enter skips it";
  const where = find && !made && current === undefined ? `\n${style.dim(find)}` : "";
  const message = `${name}: ${description}${onEnter ? ` (${onEnter})` : ""}${where}`;
  return read(await answer((secret ? password : text)({ message, validate }))) ?? made;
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
