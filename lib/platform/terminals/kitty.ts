// https://sw.kovidgoyal.net/kitty/rc_protocol/. The socket is used directly, because `kitty @` takes 100 ms to start.
import { inTime } from "../kit/ask.ts";
import { ONE_ROUND_MS, sharedAnswers } from "../kit/shared.ts";
import type { TerminalProgram } from "../kit/view.ts";
import { onlyTab } from "./plain.ts";

const START = "\x1bP@kitty-cmd";
const END = "\x1b\\";
/** kitty refuses a client that claims to be newer than itself. */
const VERSION = [0, 14, 2];

interface Tab {
  is_focused: boolean;
  windows: { id: number; is_focused: boolean }[];
}

const listings = sharedAnswers<Tab[] | undefined>(ONE_ROUND_MS);

/** kitty. Its tabs and splits can be reached if it has `allow_remote_control` and a Unix socket in `listen_on`. */
export const kitty: TerminalProgram = {
  name: "kitty",
  process: /^kitty$/,
  tab({ env }, owner) {
    const socket = env.KITTY_LISTEN_ON?.match(/^unix:(.+)/)?.[1];
    const id = Number(env.KITTY_WINDOW_ID);
    const alone = onlyTab(owner);
    if (!socket) return alone;
    return {
      async front() {
        const tabs = await listings(socket, () => inTime(tabsOf(socket)));
        if (!tabs) return alone.front();
        // A split in a hidden tab can call itself focused too.
        const splits = tabs.filter((tab) => tab.is_focused).flatMap((tab) => tab.windows);
        return splits.some((split) => split.id === id && split.is_focused) ? "yes" : "no";
      },
      show: async () => (await inTime(send(socket, "focus-window", { match: `id:${id}` })))?.ok || alone.show(),
    };
  },
};

async function tabsOf(socket: string): Promise<Tab[]> {
  const windows: { tabs: Tab[] }[] = JSON.parse((await send(socket, "ls", {})).data);
  return windows.flatMap(({ tabs }) => tabs);
}

async function send(socket: string, cmd: string, payload: object): Promise<{ ok: boolean; data: string }> {
  using connection = await Deno.connect({ transport: "unix", path: socket.replace(/^@/, "\0") });
  await connection.write(new TextEncoder().encode(START + JSON.stringify({ cmd, version: VERSION, payload }) + END));
  let reply = "";
  for await (const text of connection.readable.pipeThrough(new TextDecoderStream())) {
    if ((reply += text).endsWith(END)) break;
  }
  return JSON.parse(reply.slice(START.length, -END.length));
}
