// https://specifications.freedesktop.org/wm-spec/latest/
import { Buffer } from "node:buffer";
import type { Variables } from "../../model/place.ts";
import { inTime } from "../kit/ask.ts";
import { ONE_ROUND_MS, sharedAnswers } from "../kit/shared.ts";
import type { WindowSystem } from "../kit/view.ts";
import { ownedWindow, type Window } from "./owned_window.ts";
import { connectToX, type XConnection, type XRequest } from "./xcb.ts";

const OPCODES = { internAtom: 16, getProperty: 20, sendEvent: 25, getInputFocus: 43, queryExtension: 98 };
const SCREEN_SAVER_QUERY_INFO = 1;
/** The first word of a ClientMessage event whose data are 32-bit words. */
const CLIENT_MESSAGE = 33 | 32 << 8;
const TO_WINDOW_MANAGER = 0x18_0000;
/** Window managers obey a pager, where they might only flash a program's window. */
const FROM_PAGER = 2;
const ON_ALL_DESKTOPS = 0xffff_ffff;
const LONGEST_PROPERTY_WORDS = 4096;

const ATOMS = ["ACTIVE_WINDOW", "CLIENT_LIST", "CURRENT_DESKTOP", "WM_DESKTOP", "WM_NAME", "WM_PID"] as const;
type Atom = typeof ATOMS[number];

interface Display extends XConnection {
  atoms: Record<Atom, number>;
  /** The opcode of the extension that gives the idle time, or 0. */
  screenSaver: number;
}

const displays = new Map<string | undefined, Promise<Display | undefined>>();
const looks = sharedAnswers<{ windows: Window[]; idle?: number } | undefined>(ONE_ROUND_MS);
const timelyLooks = sharedAnswers<{ windows: Window[]; idle?: number } | undefined>(ONE_ROUND_MS);

/** X11, under any window manager that lists its windows. */
export const x11: WindowSystem = (terminal, owner) => {
  const { env } = terminal;
  if (!env.DISPLAY || Deno.build.os === "darwin") return undefined;
  const window = ownedWindow(
    {
      list: async () => (await look(env))?.windows,
      titled: (title) => inTime(displayOf(env).then((display) => display && titled(display, title))),
      raise: async (id) => await inTime(displayOf(env).then((display) => display && raise(display, id))) ?? false,
    },
    terminal,
    owner,
  );
  if (!env.WAYLAND_DISPLAY) return window;
  // Under Wayland, X may go on calling a window active while a native one has the keyboard.
  return { ...window, front: async () => await window.front() === "no" ? "no" : "unknown" };
};

/** Milliseconds since the last input to a session's display. */
export async function x11Idle(env: Variables): Promise<number | undefined> {
  return (await look(env))?.idle;
}

function look(env: Variables): ReturnType<typeof looks> {
  // A frozen server is not asked again until it has answered.
  const ask = () => looks(env.DISPLAY!, () => displayOf(env).then((display) => display && lookAt(display)));
  return timelyLooks(env.DISPLAY!, () => inTime(ask()));
}

async function displayOf(env: Variables): Promise<Display | undefined> {
  const known = await displays.get(env.DISPLAY);
  if (known && !known.isBroken()) return known;
  const opening = open(env).catch(() => undefined);
  displays.set(env.DISPLAY, opening);
  return opening;
}

async function open(env: Variables): Promise<Display> {
  const connection = await connectToX(env);
  const [extension, ...interned] = await connection.ask([
    named(OPCODES.queryExtension, "MIT-SCREEN-SAVER"),
    ...ATOMS.map((name) => named(OPCODES.internAtom, `_NET_${name}`)),
  ]);
  const atoms = Object.fromEntries(ATOMS.map((name, index) => [name, interned[index]!.readUInt32LE(8)]));
  return { ...connection, atoms: atoms as Display["atoms"], screenSaver: extension![9] };
}

function named(opcode: number, name: string): XRequest {
  const padded = new Uint32Array(Math.ceil(name.length / 4));
  Buffer.from(padded.buffer).write(name);
  return { opcode, words: [name.length, ...padded] };
}

function property({ atoms }: Display, window: number, name: Atom): XRequest {
  return { opcode: OPCODES.getProperty, words: [window, atoms[name], 0, 0, LONGEST_PROPERTY_WORDS] };
}

function numbersOf(reply: Buffer | undefined): number[] {
  const count = reply?.[1] === 32 ? reply.readUInt32LE(16) : 0;
  return Array.from({ length: count }, (_, index) => reply!.readUInt32LE(32 + 4 * index));
}

async function lookAt(display: Display): Promise<{ windows: Window[]; idle?: number }> {
  const { root, screenSaver } = display;
  const [list, front, info] = await display.ask([
    property(display, root, "CLIENT_LIST"),
    property(display, root, "ACTIVE_WINDOW"),
    ...screenSaver ? [{ opcode: screenSaver, detail: SCREEN_SAVER_QUERY_INFO, words: [root] }] : [],
  ]);
  const ids = numbersOf(list);
  const [active] = numbersOf(front);
  const pids = await display.ask(ids.map((id) => property(display, id, "WM_PID")));
  const windows = ids.map((id, index) => ({ id, pid: numbersOf(pids[index])[0], active: id === active }));
  return { windows, idle: info?.readUInt32LE(16) };
}

async function titled(display: Display, title: string): Promise<number | undefined> {
  const ids = (await lookAt(display)).windows.map(({ id }) => id);
  const names = await display.ask(ids.map((id) => property(display, id, "WM_NAME")));
  return ids.find((_, index) => names[index]?.includes(title));
}

async function raise(display: Display, id: number): Promise<boolean> {
  const { root, atoms } = display;
  const request = (window: number, name: Atom, value: number): void =>
    display.tell({
      opcode: OPCODES.sendEvent,
      words: [root, TO_WINDOW_MANAGER, CLIENT_MESSAGE, window, atoms[name], value, 0, 0, 0, 0],
    });
  const [desktop] = numbersOf((await display.ask([property(display, id, "WM_DESKTOP")]))[0]);
  // Some window managers leave a window on another desktop where it is.
  if (desktop !== undefined && desktop !== ON_ALL_DESKTOPS) request(root, "CURRENT_DESKTOP", desktop);
  request(id, "ACTIVE_WINDOW", FROM_PAGER);
  const [arrived] = await display.ask([{ opcode: OPCODES.getInputFocus, words: [] }]);
  return arrived !== undefined;
}
