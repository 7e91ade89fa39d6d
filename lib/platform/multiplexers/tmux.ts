import type { Front, Place, Variables } from "../../model/place.ts";
import { askIn } from "../kit/ask.ts";
import { processOf, terminalOfProcess } from "../kit/process.ts";
import type { ClientView, Multiplexer } from "../kit/view.ts";
import { listingOf, type TmuxClient, tmuxCommand, type TmuxPane } from "./tmux_listing.ts";

/** Puts tmux commands to the server that a session runs under, and returns the lines of the answer. */
async function askTmux(env: Variables, ...command: string[]): Promise<string[] | undefined> {
  const tmux = tmuxCommand(env);
  return tmux && (await askIn(env, [...tmux, ...command]))?.split("\n");
}

/** The pane is known by its device, because TMUX_PANE may have been inherited from another. */
export const tmux: Multiplexer = async ({ device, env }) => {
  const listing = await listingOf(env);
  const links = listing?.panes.get(device);
  if (!listing || !links) return undefined;
  return {
    name: `tmux ${links[0].address}`,
    attach: [...tmuxCommand(env)!, "attach-session", "-t", links[0].id],
    clients: await Promise.all(listing.clients.map((client) => viewOf(client, links, env))),
  };
};

async function viewOf(client: TmuxClient, links: TmuxPane[], env: Variables): Promise<ClientView> {
  const own = links.find(({ session }) => session === client.session);
  const { session, window, id } = own ?? links[0];
  const switchClient = ["switch-client", "-c", client.name, "-t", `${session}:${window}.${id}`];
  return {
    // A control client's own terminal carries a protocol.
    terminal: client.control ? undefined : await terminalOfProcess(client),
    activeAt: client.activeAt,
    elsewhere: !own,
    unfocused: client.unfocused,
    front: () => frontOf(client, id),
    show: async () => await askTmux(env, ...switchClient) !== undefined,
  };
}

function frontOf(client: TmuxClient, pane: string): Front {
  // A control client, such as iTerm2's, draws windows as tabs of its own.
  if (client.control) return "unknown";
  return client.pane === pane ? "yes" : "no";
}

/** The pane of a session whose process has ended, and with it the knowledge of its device. */
export async function deviceOfPane(env: Variables): Promise<string | undefined> {
  const panes = (await listingOf(env))?.panes ?? [];
  return [...panes].find(([, [{ id }]]) => id === env.TMUX_PANE)?.[0];
}

async function paneOf({ pid, env }: Place): Promise<TmuxPane | undefined> {
  if (!env.TMUX) return undefined;
  const running = await processOf(pid);
  const device = running ? running.tty : await deviceOfPane(env);
  return device ? (await listingOf(env))?.panes.get(device)?.[0] : undefined;
}

/** The name that someone gave to the session's tmux window. tmux's own, which is the running program's, is left out. */
export async function tmuxWindowName(place: Place): Promise<string | undefined> {
  return (await paneOf(place))?.windowName || undefined;
}

/** The title that the program in the session's pane has set. */
export async function paneTitleOf(place: Place): Promise<string | undefined> {
  return (await paneOf(place))?.title;
}

/** The lines that the session's pane shows. */
export async function screenOf(place: Place): Promise<string[] | undefined> {
  const pane = await paneOf(place);
  return pane && askTmux(place.env, "capture-pane", "-p", "-t", pane.id);
}

/** A pane's cursor: its row, and the text to its left. */
export interface Caret {
  row: number;
  before: string;
}

/** The cursor of the session's pane, provided that `tty` is that pane: the variables may be inherited from another. */
export async function caretOf(place: Place, tty: string): Promise<Caret | undefined> {
  const pane = place.env.TMUX_PANE;
  if (!pane) return undefined;
  const position = ["display-message", "-p", "-t", pane, "#{pane_tty} #{cursor_x} #{cursor_y}"];
  const [head, ...screen] = await askTmux(place.env, ...position, ";", "capture-pane", "-p", "-t", pane) ?? [""];
  const [device, x, y] = head.split(" ");
  if (device !== tty) return undefined;
  const [column, row] = [Number(x), Number(y)];
  return { row, before: (screen[row] ?? "").padEnd(column).slice(0, column) };
}

/** Whether text was typed between two looks at a cursor. No focus report or mouse movement lengthens a line. */
export function typedBetween(earlier: Caret | undefined, later: Caret | undefined): boolean {
  if (!earlier?.before.trim() || earlier.row !== later?.row) return false;
  return later.before.length > earlier.before.length && later.before.startsWith(earlier.before);
}
