import { findAgent } from "../../agents/registry.ts";
import { processEnv } from "../../base/env.ts";
import { selfCommand } from "../../base/self.ts";
import { shellLine } from "../../base/shell.ts";
import type { RunResult } from "../../base/run.ts";
import { statePath } from "../../base/state_names.ts";
import type { Words } from "../../message/render.ts";
import type { Receipt } from "../../model/outcome.ts";
import { terminalApp } from "../../platform/kit/macos_app.ts";
import { desktopVariablesOf } from "../../platform/routes.ts";
import type { Request } from "../kit/channel.ts";
import { type Banner, clickedAlertOf } from "./banner.ts";
import { iconOf } from "./macos_icons.ts";

const SOUNDS: Partial<Record<Words["kind"], string>> = {
  done: "Pop",
  idle: "Pop",
  failed: "Basso",
  session_started: "Pop",
  interrupted: "Funk",
  compacted: "Purr",
  subagent_started: "Submarine",
  subagent_done: "Pop",
  tool_started: "Tink",
  tool_done: "Blow",
};

// The hooks of an app that was started from the Dock get a PATH without Homebrew.
const HOMEBREW = processEnv("HOMEBREW_PREFIX") ? [processEnv("HOMEBREW_PREFIX")] : ["/opt/homebrew", "/usr/local"];
export const NOTIFIERS = ["terminal-notifier", ...HOMEBREW.map((prefix) => `${prefix}/bin/terminal-notifier`)];

export const NOTIFIER_CURE = "Allow terminal-notifier in System Settings > Notifications. " +
  "If it is not listed there, or is allowed already, run terminal-notifier -diagnose";

/** Version 3's refusals. Version 2 exits 0 whether or not it may notify. */
function explainNotifier({ code, timedOut }: RunResult): string | undefined {
  if (timedOut) return "terminal-notifier hung, as it does until macOS's question about its notifications is answered";
  if (code === 3) return "terminal-notifier is not allowed to notify (see System Settings > Notifications)";
  if (code === 4) return "terminal-notifier found no desktop session, as over SSH";
}

/** Shows a banner with terminal-notifier 2 or 3, else with osascript, which has no icon, click or removal. */
export async function show(banner: Banner): Promise<Request> {
  const { words, message, settings, silent, config, stateFolder } = banner;
  const sound = silent ? undefined : settings.sound ?? SOUNDS[words.kind] ?? "Glass";
  const terminal = terminalApp({ env: await desktopVariablesOf(message.place) });
  const agent = message.type === "alert" ? message.item.agent : "";
  const apps = [...config.agents[agent]?.icon === false ? [] : findAgent(agent)?.macApps ?? [], terminal];
  // Icons are kept in the state folder, and a full disk must not cost the banner.
  const icon = await iconOf(apps, statePath(stateFolder, "icons")).catch(() => undefined);
  const alertId = clickedAlertOf(banner);
  const group = `beckon-${message.id}`;
  // A value that starts with [, ( or - is lost, unless a backslash, which both versions strip, comes first.
  // -sender would give the app's own icon, but version 3 dropped it and version 2 can hang on it.
  const options = Object.entries({
    "-title": `\\${words.title}`,
    "-message": `\\${words.short}`,
    "-group": group,
    "-sound": sound,
    "-activate": terminal,
    // A click has a shell run this line, which therefore holds the alert's id and no text of an agent's.
    "-execute": alertId && `\\${shellLine([...selfCommand("main"), "go", "--state-dir", stateFolder, alertId])}`,
    "-contentImage": icon,
  }).flatMap(([name, value]) => value ? [name, value] : []);
  const display = "display notification (item 3 of argv) with title (item 2 of argv)";
  const script = ["on run argv", sound ? `${display} sound name (item 4 of argv)` : display, "end run"];
  // The text goes in as data. The fixed "x" ends the options.
  const osascript = ["osascript", ...script.flatMap((line) => ["-e", line]), "x", words.title, words.short];
  return {
    programs: [
      ...NOTIFIERS.map((notifier) => ({
        command: [notifier, ...options],
        receipt: () => ({ group }),
        explain: explainNotifier,
        unconfirmed: "terminal-notifier took it, but cannot tell whether macOS showed it",
      })),
      {
        command: sound ? [...osascript, sound] : osascript,
        unconfirmed: "osascript took it, but shows nothing unless Script Editor is allowed to notify",
      },
    ],
    missing: "neither terminal-notifier nor osascript is on PATH",
  };
}

/** Removes it. */
export function hide(_banner: Banner, { group }: Receipt): Request {
  const programs = NOTIFIERS.map((notifier) => ({ command: [notifier, "-remove", group] }));
  return { programs, missing: "terminal-notifier is gone" };
}
