// One call lists a server's panes and clients for everyone who asks.
import type { Variables } from "../../model/place.ts";
import { askIn } from "../kit/ask.ts";
import { ONE_ROUND_MS, sharedAnswers } from "../kit/shared.ts";

/** A pane in one session. `id`, `window` and `session` are tmux's ids. */
export interface TmuxPane {
  id: string;
  window: string;
  session: string;
  /** As people write it: "work:2.0". */
  address: string;
  /** Empty while tmux names the window itself. */
  windowName: string;
  title: string;
}

/** An attached client. */
export interface TmuxClient {
  name: string;
  pid: number;
  tty?: string;
  session: string;
  /** The pane that has its keyboard. */
  pane: string;
  activeAt: number;
  control: boolean;
  /** Without `focus-events` the flag that says "focused" is stuck on, so only its absence proves anything. */
  unfocused: boolean;
}

interface Listing {
  /** By device. A window that is linked into several sessions is listed once for each. */
  panes: Map<string, TmuxPane[]>;
  /** The latest active first. */
  clients: TmuxClient[];
}

const PANE = [
  "pane",
  "#{pane_tty}",
  "#{pane_id}",
  "#{window_id}",
  "#{session_id}",
  "#{session_name}:#{window_index}.#{pane_index}",
  "#{?automatic-rename,,#{window_name}}",
  "#{pane_title}",
].join("\t");
const CLIENT = [
  "client",
  "#{client_name}",
  "#{client_pid}",
  "#{client_tty}",
  "#{session_id}",
  "#{pane_id}",
  "#{client_activity}",
  "#{client_control_mode}",
  "#{client_flags}",
].join("\t");

const listings = sharedAnswers<Listing | undefined>(ONE_ROUND_MS);

/** The command line that reaches the server which these variables name. */
export function tmuxCommand({ TMUX }: Variables): string[] | undefined {
  // TMUX is "socket,pid,session".
  return TMUX ? ["tmux", "-u", "-S", TMUX.replace(/,\d+,-?\d+$/, "")] : undefined;
}

/** The panes and clients of that server. */
export function listingOf(env: Variables): Promise<Listing | undefined> | undefined {
  const tmux = tmuxCommand(env);
  return tmux && listings(tmux.at(-1)!, async () => {
    // A pane that is kept after its program has ended still names its device, which may have gone to another.
    const panes = ["list-panes", "-a", "-F", `#{?pane_dead,,${PANE}}`];
    const text = await askIn(env, [...tmux, ...panes, ";", "list-clients", "-F", CLIENT]);
    return text === undefined ? undefined : parse(text);
  });
}

function parse(text: string): Listing {
  const { panes, clients }: Listing = { panes: new Map(), clients: [] };
  for (const line of text.split("\n")) {
    const [kind, ...fields] = line.split("\t");
    if (kind === "pane") {
      const [device, id, window, session, address, windowName, title] = fields;
      panes.set(device, [...panes.get(device) ?? [], { id, window, session, address, windowName, title }]);
    } else if (kind === "client") {
      const [name, pid, tty, session, pane, activity, control, flags] = fields;
      clients.push({
        name,
        pid: Number(pid),
        tty: tty || undefined,
        session,
        pane,
        activeAt: Number(activity) * 1000,
        control: control === "1",
        // Older versions list no flags.
        unfocused: flags.includes("attached") && !flags.includes("focused"),
      });
    }
  }
  return { panes, clients: clients.sort((a, b) => b.activeAt - a.activeAt) };
}
