// A connection to an X server through libxcb. Xlib would end this process when the server goes away, and libxcb only
// returns an error. Whatever waits for the server does so on another thread, so a frozen one holds nothing up.
import { Buffer } from "node:buffer";
import type { Variables } from "../../model/place.ts";

const SYMBOLS = {
  xcb_connect: { parameters: ["buffer", "pointer"], result: "pointer", nonblocking: true },
  xcb_connection_has_error: { parameters: ["pointer"], result: "i32" },
  xcb_disconnect: { parameters: ["pointer"], result: "void" },
  xcb_get_setup: { parameters: ["pointer"], result: "pointer" },
  xcb_setup_roots_iterator: { parameters: ["pointer"], result: { struct: ["pointer", "i32", "i32"] } },
  xcb_send_request: { parameters: ["pointer", "i32", "buffer", "buffer"], result: "u32" },
  xcb_discard_reply: { parameters: ["pointer", "u32"], result: "void" },
  waitForReply: {
    name: "xcb_wait_for_reply",
    parameters: ["pointer", "u32", "pointer"],
    result: "pointer",
    nonblocking: true,
  },
  takeReply: { name: "xcb_wait_for_reply", parameters: ["pointer", "u32", "pointer"], result: "pointer" },
  free: { parameters: ["pointer"], result: "void" },
} as const;

/** An error then goes to whoever waits for the reply, and not into a queue that nobody reads. */
const XCB_REQUEST_CHECKED = 1;
const REPLY_HEADER_BYTES = 32;
const IOVEC_BYTES = 16;

/** A request of the X protocol: https://www.x.org/releases/current/doc/xproto/x11protocol.html#Encoding::Requests */
export interface XRequest {
  opcode: number;
  /** The header's second byte. */
  detail?: number;
  /** What follows the header, in 32-bit words. */
  words: number[];
}

/** An open connection. */
export interface XConnection {
  root: number;
  isBroken(): boolean;
  /** Sends requests together, and gives each one's reply, or undefined for an error. */
  ask(requests: XRequest[]): Promise<(Buffer | undefined)[]>;
  /** Queues a request that has no reply. It goes out with the next `ask`. */
  tell(request: XRequest): void;
}

let library: Deno.DynamicLibrary<typeof SYMBOLS> | undefined;

/** Connects to a session's display. Throws if there is no such display, or no libxcb. */
export async function connectToX({ DISPLAY, XAUTHORITY }: Variables): Promise<XConnection> {
  const xcb = (library ??= Deno.dlopen("libxcb.so.1", SYMBOLS)).symbols;
  // libxcb takes the cookie's file from the environment only.
  if (XAUTHORITY) Deno.env.set("XAUTHORITY", XAUTHORITY);
  else Deno.env.delete("XAUTHORITY");
  const connection = await xcb.xcb_connect(Buffer.from(`${DISPLAY}\0`), null);
  const isBroken = (): boolean => xcb.xcb_connection_has_error(connection) !== 0;
  if (isBroken()) {
    xcb.xcb_disconnect(connection);
    throw new Error(`Cannot open the X display "${DISPLAY}"`);
  }
  const screens = xcb.xcb_setup_roots_iterator(xcb.xcb_get_setup(connection));
  const firstScreen = Deno.UnsafePointer.create(new BigUint64Array(screens.buffer)[0])!;

  function send({ opcode, detail = 0, words }: XRequest, hasReply: boolean): number {
    // libxcb fills in the opcode and the length, and uses the two entries before the one that it is given.
    const bytes = new Uint32Array([detail << 8, ...words]);
    const parts = new BigUint64Array(8);
    parts.set([Deno.UnsafePointer.value(Deno.UnsafePointer.of(bytes)), BigInt(bytes.byteLength)], 4);
    // xcb_protocol_request_t: the number of parts, no extension, then the opcode and whether there is no reply.
    const description = new BigUint64Array([1n, 0n, BigInt(opcode | (hasReply ? 0 : 1 << 8))]);
    const given = new Uint8Array(parts.buffer, 2 * IOVEC_BYTES);
    return xcb.xcb_send_request(connection, XCB_REQUEST_CHECKED, given, description);
  }

  function copyAndFree(reply: Deno.PointerValue): Buffer | undefined {
    if (!reply) return undefined;
    const view = new Deno.UnsafePointerView(reply);
    const bytes = Buffer.alloc(REPLY_HEADER_BYTES + 4 * view.getUint32(4));
    view.copyInto(bytes);
    xcb.free(reply);
    return bytes;
  }

  return {
    root: new Deno.UnsafePointerView(firstScreen).getUint32(0),
    isBroken,
    async ask(requests) {
      if (requests.length === 0) return [];
      const sequence = requests.map((request) => send(request, true));
      // Replies come in order, so once the last is in, taking the others does not wait.
      const last = await xcb.waitForReply(connection, sequence.pop()!, null);
      return [...sequence.map((number) => xcb.takeReply(connection, number, null)), last].map(copyAndFree);
    },
    tell: (request) => xcb.xcb_discard_reply(connection, send(request, false)),
  };
}
