import type { Place } from "../model/place.ts";
import { controllingTerminalOf } from "./kit/process.ts";
import { askTmux } from "./multiplexers/tmux.ts";

const PANE = "pane #{pane_id} #{pane_tty} #{session_id}";
const CLIENT = "client #{client_tty} #{session_id} #{client_activity} #{client_control_mode}";

/** Where escape sequences reach the person: the attached tmux clients, or else the agent's own terminal. */
export async function terminalOf(place: Place): Promise<{ devices: string[] } | undefined> {
  const running = await controllingTerminalOf(place.pid);
  // A running agent with no terminal is a server, whose variables may be those of some other window.
  if (running && !running.tty) return undefined;
  const devices = await throughTmux(place, running?.tty ?? place.tty) ??
    (running?.tty ? [running.tty] : await leftBehind(place));
  return devices.length ? { devices } : undefined;
}

/** The terminal of a headless run that has ended, unless it has since been closed or gone to another user. */
async function leftBehind({ tty, env }: Place): Promise<string[]> {
  const device = tty ?? env.SSH_TTY;
  if (!device) return [];
  const file = await Deno.stat(device).catch(() => undefined);
  return file?.isCharDevice && file.uid === Deno.uid() ? [device] : [];
}

/** The terminals that show a pane, or undefined if the agent is in none. tmux itself would drop the sequences. */
async function throughTmux(place: Place, tty: string | undefined): Promise<string[] | undefined> {
  const lines = await askTmux(place, "list-panes", "-a", "-F", PANE, ";", "list-clients", "-F", CLIENT) ?? [];
  const rows = (kind: string): string[][] => lines.map((line) => line.split(" ")).filter(([first]) => first === kind);
  // A window that is linked into several sessions is listed once for each.
  const panes = rows("pane")
    .map(([, id, device, session]) => ({ id, device, session }))
    .filter(({ id, device }) => tty ? device === tty : id === place.env.TMUX_PANE);
  if (panes.length === 0) return undefined;
  const clients = rows("client")
    .map(([, device, session, activity, control]) => ({ device, session, activity, control: control === "1" }))
    .sort((a, b) => Number(b.activity) - Number(a.activity));
  const watching = clients.filter((client) => panes.some(({ session }) => session === client.session));
  const chosen = watching.length ? watching : clients.filter(({ control }) => !control).slice(0, 1);
  // A control client (iTerm2) is handed the pane's raw output, and its own terminal carries a protocol.
  return [...new Set(chosen.map(({ control, device }) => control ? panes[0].device : device))];
}
