import icon from "../../../config/icon.svg" with { type: "text" };
import { userHome } from "../../base/env.ts";
import { writeIfChanged } from "../../base/files.ts";
import { statePath } from "../../base/state_names.ts";
import { escapeHtml } from "../../message/escape.ts";
import type { Outcome, Receipt } from "../../model/outcome.ts";
import type { Place, Variables } from "../../model/place.ts";
import { inTime } from "../../platform/kit/ask.ts";
import { busAddress } from "../../platform/kit/bus.ts";
import { desktopVariablesOf } from "../../platform/routes.ts";
import type { Request } from "../kit/channel.ts";
import { urgencyOf } from "../kit/urgency.ts";
import { type Banner, clickedAlertOf } from "./banner.ts";
import { bannersGone, bannerShown, takesClicks } from "./clicks.ts";
import { bannerName, type Daemon, daemonAt } from "./daemon.ts";

const SOUNDS = { request: "message-new-instant", error: "dialog-warning", quiet: "dialog-information" };
const [LOW, NORMAL, CRITICAL] = [0, 1, 2];
const [NEVER_EXPIRES, DAEMON_DECIDES] = [0, -1];

/** Shows a banner through the session's notification daemon. */
export async function show(banner: Banner): Promise<Request> {
  const env = await desktopVariablesOf(banner.message.place);
  const address = busAddress(env);
  return address ? overBus(address, (daemon) => notify(daemon, banner)) : throughProgram(banner, env);
}

/** Closes it. After a restart of the daemon or the machine, its id may be that of another program's banner. */
export function hide(_banner: Banner, receipt: Receipt): Request {
  const gone = "the daemon that showed it has gone";
  if (!receipt.address) return { skip: gone };
  bannersGone(bannerName(receipt.daemon, receipt.id));
  return overBus(receipt.address, async (daemon) => {
    if (daemon.identity !== receipt.daemon) return { status: "skipped", reason: gone };
    // The specification has a daemon answer with an error if the banner has already gone.
    await daemon.call("CloseNotification", "u", Number(receipt.id)).catch(() => {});
    return { status: "sent", answer: `${daemon.product} closed it` };
  });
}

/** Whether the session has a notification daemon. Undefined when it has a display, and names no bus to ask on. */
export async function daemonAnswers(place: Place): Promise<boolean | undefined> {
  const env = await desktopVariablesOf(place);
  const address = busAddress(env);
  if (address) return await inTime(daemonAt(address)) !== undefined;
  return env.DISPLAY ? undefined : false;
}

function overBus(address: string, use: (daemon: Daemon) => Promise<Outcome>): Request {
  const failure = ({ message }: Error): Outcome => (
    { status: "failed", fault: "program", reason: `no notification daemon took it: ${message}` }
  );
  return {
    call: async (timeout) =>
      await inTime(daemonAt(address).then(use).catch(failure), timeout) ??
        {
          status: "failed",
          fault: "timeout",
          inDoubt: true,
          reason: `the notification daemon hung for ${timeout / 1000} s`,
        },
  };
}

async function notify(daemon: Daemon, banner: Banner): Promise<Outcome> {
  const { words: { title, short }, stateFolder } = banner;
  const { address, identity, product, capabilities } = daemon;
  const alertId = takesClicks() && capabilities.includes("actions") ? clickedAlertOf(banner) : undefined;
  const sound = soundOf(banner);
  const hints = [
    ["urgency", ["y", levelOf(banner, product)]],
    sound ? ["sound-name", ["s", sound]] : ["suppress-sound", ["b", true]],
    ...product === "Plasma" ? [["desktop-entry", ["s", desktopEntry(stateFolder)]]] : [],
  ];
  const id = await daemon.call<number>(
    "Notify",
    "susssasa{sv}i",
    "Beckon",
    0,
    iconFile(stateFolder),
    title,
    capabilities.includes("body-markup") ? escapeHtml(short) : short,
    alertId ? ["default", "Show"] : [],
    hints,
    urgencyOf(banner.message) === "request" ? NEVER_EXPIRES : DAEMON_DECIDES,
  );
  if (alertId) bannerShown(bannerName(identity, id), alertId);
  return { status: "sent", answer: `${product} took it`, receipt: { id: String(id), daemon: identity, address } };
}

function levelOf(banner: Banner, product: string): number {
  const urgency = urgencyOf(banner.message);
  // GNOME ignores the timeout, and keeps only a critical banner up.
  if (urgency === "request" && product === "gnome-shell") return CRITICAL;
  // GNOME shows no banner of low urgency, and Plasma keeps one out of its history.
  return urgency === "quiet" && product !== "gnome-shell" && product !== "Plasma" ? LOW : NORMAL;
}

function soundOf(banner: Banner): string | undefined {
  return banner.silent ? undefined : banner.settings.sound ?? SOUNDS[urgencyOf(banner.message)];
}

/** A session that names no bus may have one that its X display knows of, which libnotify finds. */
function throughProgram(banner: Banner, { DISPLAY, XAUTHORITY }: Variables): Request {
  const { words: { title, short }, stateFolder } = banner;
  const sound = soundOf(banner);
  const hint = sound ? `string:sound-name:${sound}` : "boolean:suppress-sound:true";
  // It decodes backslash escapes in the body.
  const body = escapeHtml(short).replaceAll("\\", "\\\\");
  const command = ["notify-send", "-a", "Beckon", "-i", iconFile(stateFolder), "-h", hint, "--", title, body];
  return {
    programs: [{ command, env: { DISPLAY, XAUTHORITY } }],
    missing: "the session names no D-Bus, and notify-send is not installed: install libnotify-bin",
  };
}

// The daemon reads the icon from a file, and a compiled Beckon has none beside it.
function iconFile(stateFolder: string): string {
  const path = `${statePath(stateFolder, "icons")}/beckon.svg`;
  writeIfPossible(path, icon);
  return path;
}

/** Plasma keeps a banner in its history only if it names an application. GNOME would look for "Beckon.desktop". */
function desktopEntry(stateFolder: string): string {
  const fields = [
    "Type=Application",
    "Name=Beckon",
    `Icon=${iconFile(stateFolder)}`,
    "Exec=beckon go",
    "NoDisplay=true",
  ];
  writeIfPossible(desktopEntryFile(), `[Desktop Entry]\n${fields.join("\n")}\n`);
  return "beckon-alerts";
}

/** The one file that a banner leaves outside the state folder, and only under Plasma. */
export function desktopEntryFile(): string {
  return `${userHome()}/.local/share/applications/beckon-alerts.desktop`;
}

function writeIfPossible(path: string, text: string): void {
  try {
    writeIfChanged(path, text);
  } catch {
    // The disk may be full. The banner is shown without what the file would add.
  }
}
