import type { Place, Variables } from "../model/place.ts";
import { desktopSystem, nativeCall } from "./host.ts";
import { ask, askIn } from "./kit/ask.ts";
import { askBus, busAddress, THE_BUS } from "./kit/bus.ts";
import { ONE_ROUND_MS, SELDOM_MS, sharedAnswers } from "./kit/shared.ts";
import { desktopVariablesOf } from "./routes.ts";
import { waylandInputAt } from "./window_systems/wayland.ts";
import { x11Idle } from "./window_systems/x11.ts";

interface Reading {
  /** Milliseconds since the last input. */
  idle?: number;
  locked: boolean;
}

/** What a desktop says of its person. */
export interface DesktopState extends Reading {
  activeAt?: number;
}

/** How long an answer that takes a program is reused. */
const PROGRAM_MS = 3000;
/** Two readings of the same last input differ by the time that each took. */
const JITTER_MS = 100;

const service = (name: string, path: string) => ({ destination: name, path, interface: name });
const SCREEN_SAVERS = [
  service("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver"),
  service("org.freedesktop.ScreenSaver", "/ScreenSaver"),
];
const MUTTER = service("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core");

const SYSTEMS = {
  macos: { read: macosIdle, states: sharedAnswers<DesktopState>(PROGRAM_MS) },
  windows: { read: windowsIdle, states: sharedAnswers<DesktopState>(PROGRAM_MS) },
  unix: { read: unixIdle, states: sharedAnswers<DesktopState>(ONE_ROUND_MS) },
};
const busNames = sharedAnswers<string[] | undefined>(SELDOM_MS);
const loginHints = sharedAnswers<string | undefined>(PROGRAM_MS);
const lastInputs = new Map<string, number>();

/** Milliseconds since the person last touched this machine: Infinity when it is locked, undefined when unknown. */
export async function idleTime(place: Place): Promise<number | undefined> {
  const { idle, locked } = await desktopState(await desktopVariablesOf(place));
  return locked ? Infinity : idle;
}

/** The idle time and the lock of the desktop that these variables lead to. */
export function desktopState(env: Variables): Promise<DesktopState> {
  const key = [env.DISPLAY, env.WAYLAND_DISPLAY, busAddress(env), env.XDG_SESSION_ID].join();
  const { read, states } = SYSTEMS[desktopSystem({ env })];
  return states(key, async () => {
    const reading = await read(env);
    if (reading.idle === undefined) return { ...reading, activeAt: waylandInputAt(env) };
    const activeAt = Date.now() - reading.idle;
    if (Math.abs(activeAt - (lastInputs.get(key) ?? 0)) > JITTER_MS) lastInputs.set(key, activeAt);
    return { ...reading, activeAt: lastInputs.get(key) };
  });
}

function numberIn(text: string | undefined, pattern: RegExp): number | undefined {
  const digits = text?.match(pattern)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** From the I/O registry, which needs no permission. */
async function macosIdle(): Promise<Reading> {
  // The PATH of an app that was started from the Dock may lack /usr/sbin.
  const env = { PATH: `${Deno.env.get("PATH")}:/usr/sbin` };
  const [root, hid] = await Promise.all([
    ask(["ioreg", "-n", "Root", "-d", "1"], { env }),
    ask(["ioreg", "-c", "IOHIDSystem", "-d", "4"], { env }),
  ]);
  const nanoseconds = numberIn(hid, /"HIDIdleTime" = (\d+)/);
  const locked = /"(IOConsoleLocked|CGSSessionScreenIsLocked)" ?= ?Yes/.test(root ?? "");
  return { idle: nanoseconds && Math.floor(nanoseconds / 1e6), locked };
}

async function windowsIdle(env: Variables): Promise<Reading> {
  const [{ command, input }] = nativeCall({ call: "idle" }).programs;
  const answer = await askIn(env, command, { input, timeout: 4000 });
  return { idle: numberIn(answer, /"idle": ?(\d+)/), locked: /"locked": ?true/.test(answer ?? "") };
}

async function unixIdle(env: Variables): Promise<Reading> {
  const address = busAddress(env);
  // Calling a service that is not running would start it.
  const running = address && await busNames(address, () => askBus<string[]>(env, THE_BUS, "ListNames"));
  const call = <T>(object: typeof MUTTER, method: string): Promise<T | undefined> | undefined =>
    running && running.includes(object.destination) ? askBus<T>(env, object, method) : undefined;
  // GNOME starts its terminals outside the login session. `auto` is then the user's graphical one.
  const session = env.XDG_SESSION_ID ?? (address && "auto");
  const [login, mutter, x11, ...screenSavers] = await Promise.all([
    session && loginHints(session, () => askIn(env, ["loginctl", "show-session", session, "-p", "LockedHint"])),
    call<bigint>(MUTTER, "GetIdletime"),
    // Under Wayland, the X server sees only the input to X programs.
    env.DISPLAY && !env.WAYLAND_DISPLAY ? x11Idle(env) : undefined,
    ...SCREEN_SAVERS.map((screenSaver) => call<boolean>(screenSaver, "GetActive")),
  ]);
  const locked = Boolean(login?.includes("=yes")) || screenSavers.includes(true);
  return { idle: mutter === undefined ? x11 : Number(mutter), locked };
}
