import { selfCommand } from "../base/self.ts";
import type { Place } from "../model/place.ts";
import { ask } from "./kit/ask.ts";
import { desktopSystem, nativeCall, sessionEnv } from "./host.ts";

type Idle = Promise<number | undefined>;

/** How long an answer is reused. A held delivery asks every second, and each answer costs several processes. */
const KEEP_MS = 3000;
const answers = new Map<string, Idle>();

/** Milliseconds since the person last touched this machine: Infinity when it is locked, undefined when unknown. */
export function idleTime(place: Place): Idle {
  const key = JSON.stringify([sessionEnv(place), place.env.XDG_SESSION_ID]);
  let answer = answers.get(key);
  if (!answer) {
    answer = { macos: macosIdle, windows: () => nativeIdle(), unix: unixIdle }[desktopSystem(place)](place);
    answers.set(key, answer);
    answer.then(() => Deno.unrefTimer(setTimeout(() => answers.delete(key), KEEP_MS)));
  }
  return answer;
}

function numberIn(text: string | undefined, pattern: RegExp): number | undefined {
  const digits = text?.match(pattern)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** From the I/O registry, which needs no permission. */
async function macosIdle(): Idle {
  // The PATH of an app that was started from the Dock may lack /usr/sbin.
  const env = { PATH: `${Deno.env.get("PATH")}:/usr/sbin` };
  const [root, hid] = await Promise.all([
    ask(["ioreg", "-n", "Root", "-d", "1"], { env }),
    ask(["ioreg", "-c", "IOHIDSystem", "-d", "4"], { env }),
  ]);
  if (/"(IOConsoleLocked|CGSSessionScreenIsLocked)" ?= ?Yes/.test(root ?? "")) return Infinity;
  const nanoseconds = numberIn(hid, /"HIDIdleTime" = (\d+)/);
  return nanoseconds && Math.floor(nanoseconds / 1e6);
}

async function nativeIdle(command = nativeCall({}).programs[0].command, env = {}): Idle {
  const answer = await ask(command, { input: '{"call":"idle"}', env, timeout: 4000 });
  return /"locked": ?true/.test(answer ?? "") ? Infinity : numberIn(answer, /"idle": ?(\d+)/);
}

async function unixIdle(place: Place): Idle {
  const env = sessionEnv(place);
  // With neither variable, gdbus would start a bus of its own.
  const hasBus = env.DBUS_SESSION_BUS_ADDRESS || env.XDG_RUNTIME_DIR;
  const call = (name: string, path: string, method: string): Promise<string | undefined> | undefined =>
    hasBus
      ? ask(["gdbus", "call", "--session", "-d", name, "-o", path, "-m", `${name}.${method}`], { env })
      : undefined;
  const session = place.env.XDG_SESSION_ID;
  const [logind, gnomeLock, kdeLock, gnome] = await Promise.all([
    // GNOME starts its terminals outside the login session. `auto` is then the user's graphical one.
    session || hasBus ? ask(["loginctl", "show-session", session ?? "auto", "-p", "LockedHint"], { env }) : undefined,
    call("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver", "GetActive"),
    call("org.freedesktop.ScreenSaver", "/ScreenSaver", "GetActive"),
    call("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core", "GetIdletime"),
  ]);
  if (logind?.includes("=yes") || gnomeLock?.includes("true") || kdeLock?.includes("true")) return Infinity;
  const reply = /\(uint\d+ (\d+),/;
  // Under Wayland, the X server sees only the input to X programs, and KDE refuses to say.
  if (gnome || !env.DISPLAY || env.WAYLAND_DISPLAY) return numberIn(gnome, reply);
  return numberIn(await call("org.freedesktop.ScreenSaver", "/ScreenSaver", "GetSessionIdleTime"), reply) ??
    await nativeIdle([...selfCommand("main"), "native"], env);
}
