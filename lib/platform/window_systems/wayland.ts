// Wayland does not say how long a person has been idle, but tells a client when input follows a pause.
// The wire format: https://wayland.freedesktop.org/docs/html/ch04.html
import { Buffer } from "node:buffer";
import type { Variables } from "../../model/place.ts";

/** Short enough for typing to have such pauses. */
const PAUSE_MS = 250;
const HEADER_BYTES = 8;

/** The ids of our objects, which a client must hand out in order. */
const [DISPLAY, REGISTRY, LISTED, SEAT, NOTIFIER, NOTIFICATION] = [1, 2, 3, 4, 5, 6];
const [SYNC, GET_REGISTRY, BIND] = [0, 1, 0];
const RESUMED = 1;

/** Each protocol's request for a notification, as its opcode and arguments. Older compositors have only KDE's. */
const NOTIFIERS: [name: string, request: number[]][] = [
  ["ext_idle_notifier_v1", [1, NOTIFICATION, PAUSE_MS, SEAT]],
  ["org_kde_kwin_idle", [0, NOTIFICATION, SEAT, PAUSE_MS]],
];

const listeners = new Map<string, { inputAt?: number }>();

/**
 * The last input to a session's compositor since this was first asked. Only reported input counts: the lack of a pause
 * proves nothing, because a playing video prevents those too.
 */
export function waylandInputAt({ WAYLAND_DISPLAY, XDG_RUNTIME_DIR }: Variables): number | undefined {
  if (!WAYLAND_DISPLAY) return undefined;
  const path = WAYLAND_DISPLAY.startsWith("/") ? WAYLAND_DISPLAY : `${XDG_RUNTIME_DIR}/${WAYLAND_DISPLAY}`;
  if (!listeners.has(path)) {
    const listener: { inputAt?: number } = {};
    listeners.set(path, listener);
    // With no compositor there, or once it has gone, the next question tries again.
    const forget = (): boolean => listeners.delete(path);
    listen(path, () => listener.inputAt = Date.now()).then(forget, forget);
  }
  return listeners.get(path)!.inputAt;
}

async function listen(path: string, onInput: () => void): Promise<void> {
  using connection = await Deno.connect({ transport: "unix", path });
  connection.unref();
  const send = (object: number, opcode: number, ...words: number[]): Promise<number> =>
    connection.write(
      new Uint8Array(new Uint32Array([object, (HEADER_BYTES + 4 * words.length) << 16 | opcode, ...words]).buffer),
    );
  const globals = new Map<string, number>();
  const bind = (name: string, id: number): Promise<number> =>
    send(REGISTRY, BIND, globals.get(name)!, ...stringOf(name), 1, id);

  await send(DISPLAY, GET_REGISTRY, REGISTRY);
  await send(DISPLAY, SYNC, LISTED);
  for await (const { object, opcode, body } of eventsOf(connection.readable)) {
    if (object === NOTIFICATION && opcode === RESUMED) onInput();
    else if (object === REGISTRY && opcode === 0) {
      // A global's number, then its interface as a length and a text that ends in a NUL.
      globals.set(body.toString("latin1", 8, 8 + body.readUInt32LE(4) - 1), body.readUInt32LE(0));
    } else if (object === LISTED) {
      const notifier = NOTIFIERS.find(([name]) => globals.has(name));
      if (!notifier || !globals.has("wl_seat")) continue;
      const [name, [request, ...words]] = notifier;
      await bind("wl_seat", SEAT);
      await bind(name, NOTIFIER);
      await send(NOTIFIER, request, ...words);
    }
  }
}

function stringOf(text: string): number[] {
  const padded = new Uint32Array(Math.ceil((text.length + 1) / 4));
  Buffer.from(padded.buffer).write(text);
  return [text.length + 1, ...padded];
}

async function* eventsOf(stream: ReadableStream<Uint8Array>) {
  let unread = Buffer.alloc(0);
  for await (const chunk of stream) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= HEADER_BYTES && unread.length >= unread.readUInt16LE(6)) {
      const size = Math.max(unread.readUInt16LE(6), HEADER_BYTES);
      yield {
        object: unread.readUInt32LE(0),
        opcode: unread.readUInt16LE(4),
        body: unread.subarray(HEADER_BYTES, size),
      };
      unread = unread.subarray(size);
    }
  }
}
