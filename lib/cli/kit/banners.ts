// Some systems take a banner and show nothing, so only the person can say that banners work.
import { readIfThere, writeAtomic } from "../../base/files.ts";
import { statePath } from "../../base/state_names.ts";
import { isProgram, which } from "../../base/which.ts";
import { NOTIFIER_CURE, NOTIFIERS } from "../../channels/desktop/macos.ts";
import { placeOf } from "../../hook/origin.ts";
import { desktopSystem } from "../../platform/host.ts";

const SCRIPT_EDITOR_CURE = 'Open Script Editor, run the line display notification "Hello" there once, and allow ' +
  "its notifications, which carry Beckon's banners";

/** Whether the channel puts a banner on the person's screen. */
export function showsBanners({ type }: { type?: string }): boolean {
  return type === "desktop" || type === "terminal";
}

/** What to do on this system when the channel's banner does not show. */
export function bannerCure({ type }: { type?: string }): string {
  if (type === "terminal") {
    return "Allow notifications in your terminal's settings, and for the terminal in the system's. " +
      "A terminal that has none can only ring its bell.";
  }
  const system = desktopSystem(placeOf(Deno.pid));
  if (system === "windows") {
    return "In Settings > System > Notifications, switch on notifications and Beckon, and end Do Not Disturb.";
  }
  if (system === "unix") {
    return "End Do Not Disturb, and check that a notification daemon, such as dunst, runs in this session. " +
      "Over SSH, use the terminal channel or a phone.";
  }
  const hasNotifier = NOTIFIERS.some((name) => name.includes("/") ? isProgram(name) : which(name));
  return `${hasNotifier ? NOTIFIER_CURE : SCRIPT_EDITOR_CURE}. A Focus, such as Do Not Disturb, hides banners too.`;
}

const seenFile = (stateFolder: string): string => statePath(stateFolder, "bannerSeen");
const seenWays = (stateFolder: string): string[] => readIfThere(seenFile(stateFolder))?.split("\n") ?? [];

/**
 * Whether the person has seen a banner that was handed over with these same words. The words name the program and any
 * refusal, so a change in either needs a new look.
 */
export function wasSeen(stateFolder: string, unconfirmed: string): boolean {
  return seenWays(stateFolder).includes(unconfirmed);
}

/** Keeps the person's answer for `wasSeen`. */
export function rememberSeen(stateFolder: string, unconfirmed: string, seen: boolean): void {
  const others = seenWays(stateFolder).filter((way) => way && way !== unconfirmed);
  writeAtomic(seenFile(stateFolder), (seen ? [...others, unconfirmed] : others).join("\n"));
}
