import type { Place } from "../signal.ts";
import { ask } from "./ask.ts";

/** The terminal device of a process. */
export async function ttyOf(pid: number | undefined): Promise<string | undefined> {
  const name = pid && (await ask(["ps", "-o", "tty=", "-p", String(pid)]))?.trim();
  return name && !name.includes("?") ? `/dev/${name}` : undefined;
}

/** Where escape sequences reach the person: the attached tmux clients, or else the agent's own terminal. */
export async function terminalOf(place: Place): Promise<{ devices: string[] } | undefined> {
  const tty = await ttyOf(place.pid);
  if (!tty) return undefined;
  const { TMUX, TMUX_PANE } = place.env;
  if (!TMUX || !TMUX_PANE) return { devices: [tty] };
  const clients = await ask(["tmux", "list-clients", "-F", "#{client_tty}"], { env: { TMUX } });
  const devices = clients?.split("\n").filter(Boolean);
  return devices?.length ? { devices } : undefined;
}
