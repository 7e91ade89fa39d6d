import { findAgent } from "../../agents/registry.ts";
import { processEnv } from "../../base/env.ts";
import { statePath } from "../../base/state_names.ts";
import type { Words } from "../../message/render.ts";
import type { Receipt } from "../../model/outcome.ts";
import type { Request } from "../kit/channel.ts";
import type { Banner } from "./banner.ts";
import { iconOf, terminalApp } from "./macos_apps.ts";

const SOUNDS: Partial<Record<Words["kind"], string>> = {
  done: "Hero",
  session_started: "Pop",
  interrupted: "Funk",
  compacted: "Purr",
  subagent_started: "Submarine",
  subagent_done: "Hero",
  tool_started: "Tink",
  tool_done: "Blow",
};

// The hooks of an app that was started from the Dock get a PATH without Homebrew.
const HOMEBREW = processEnv("HOMEBREW_PREFIX") ? [processEnv("HOMEBREW_PREFIX")] : ["/opt/homebrew", "/usr/local"];
const NOTIFIERS = ["terminal-notifier", ...HOMEBREW.map((prefix) => `${prefix}/bin/terminal-notifier`)];

/** Shows a banner with terminal-notifier 2 or 3, else with osascript, which has no icon, click or removal. */
export async function show({ words, message, settings, silent, config, state }: Banner): Promise<Request> {
  const sound = silent ? undefined : settings.sound ?? SOUNDS[words.kind] ?? "Glass";
  const terminal = terminalApp(message.place);
  const agent = message.type === "alert" ? message.item.agent : "";
  const apps = [...config.agents[agent]?.icon === false ? [] : findAgent(agent)?.macApps ?? [], terminal];
  // Icons are kept in the state folder, and a full disk must not cost the banner.
  const icon = await iconOf(apps, statePath(state, "icons")).catch(() => undefined);
  const group = `beckon-${message.id}`;
  // A value that starts with [, ( or - is lost, unless a backslash, which both versions strip, comes first.
  // -sender would give the app's own icon, but version 3 dropped it and version 2 can hang on it.
  const options = Object.entries({
    "-title": `\\${words.title}`,
    "-message": `\\${words.short}`,
    "-group": group,
    "-sound": sound,
    "-activate": terminal,
    "-contentImage": icon,
  }).flatMap(([name, value]) => value ? [name, value] : []);
  const display = "display notification (item 3 of argv) with title (item 2 of argv)";
  const script = ["on run argv", sound ? `${display} sound name (item 4 of argv)` : display, "end run"];
  // The text goes in as data. The fixed "x" ends the options.
  const osascript = ["osascript", ...script.flatMap((line) => ["-e", line]), "x", words.title, words.short];
  return {
    programs: [
      ...NOTIFIERS.map((notifier) => ({ command: [notifier, ...options], receipt: () => ({ group }) })),
      { command: sound ? [...osascript, sound] : osascript },
    ],
    missing: "neither terminal-notifier nor osascript is on PATH",
  };
}

/** Removes it. */
export function hide(_banner: Banner, { group }: Receipt): Request {
  const programs = NOTIFIERS.map((notifier) => ({ command: [notifier, "-remove", group] }));
  return { programs, missing: "terminal-notifier is gone" };
}
