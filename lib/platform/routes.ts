// Works out the ways from a session to a person's eyes: pane, attached client, tab, window. It is done at each use,
// from processes and devices, because a pane's variables describe the terminal of the day it was made.
import type { Place, Variables } from "../model/place.ts";
import { ownerOf, processOf, terminalOfProcess } from "./kit/process.ts";
import { type Multiplexer, OUT_OF_REACH, type Pane, type Terminal, type View, type WindowSystem } from "./kit/view.ts";
import { screen } from "./multiplexers/screen.ts";
import { deviceOfPane, tmux } from "./multiplexers/tmux.ts";
import { zellij } from "./multiplexers/zellij.ts";
import { TERMINAL_PROGRAMS } from "./terminals/registry.ts";
import { macos } from "./window_systems/macos.ts";
import { sway } from "./window_systems/sway.ts";
import { x11 } from "./window_systems/x11.ts";

const MULTIPLEXERS: Multiplexer[] = [tmux, screen, zellij];
const WINDOW_SYSTEMS: WindowSystem[] = [macos, sway, x11];

const REMOTE_LOGINS = /^(sshd|mosh-server|dropbear|etterminal|tailscaled)/;
/** Programs that make a terminal of their own inside the one that they run in. */
const WRAPPERS = /^(sudo|su|doas|script|asciinema|n?vim)$/;
/** A client can be attached from one of its own server's panes. */
export const DEEPEST_NESTING = 4;

/** One way in which a terminal is shown. */
export interface Route {
  /** The panes that hold it, innermost first. */
  panes: View[];
  tab: View;
  window: View;
  /** The terminal that the person types in. Absent if a multiplexer's client cannot be found. */
  outermost?: Terminal;
  /** That terminal is drawn by another machine. */
  remote?: boolean;
  /** The name of the program that draws it. */
  program?: string;
  /** The last input, if a multiplexer knows it. */
  activeAt?: number;
  /** A client on the way is attached to another session. */
  elsewhere?: boolean;
  /** A client's terminal has reported that it lost the focus. */
  unfocused?: boolean;
}

/** A session's terminal, and whether its agent is running in front there, running behind another program, or gone. */
export interface SessionTerminal {
  terminal?: Terminal;
  agent: "foreground" | "background" | "ended";
}

/** The terminal that a session runs in, or that it left its output in. */
export async function sessionTerminal({ pid, tty, leader, env }: Place): Promise<SessionTerminal> {
  const running = await processOf(pid);
  // On another terminal than the agent's, it is another program with the same process id.
  if (running && (!tty || !running.tty || running.tty === tty)) {
    // A running agent with no terminal is a server, whose variables may be those of some other window.
    const terminal = running.tty ? { device: running.tty, pid: running.pid, env } : undefined;
    return { terminal, agent: running.foreground ? "foreground" : "background" };
  }
  const shell = await processOf(leader);
  if (tty && shell?.tty === tty) return { terminal: { device: tty, pid: shell.pid, env }, agent: "ended" };
  // Only on Linux does the hook note the terminal. Elsewhere a pane's id is all that is left.
  const device = Deno.build.os === "linux" ? undefined : await deviceOfPane(env);
  return { terminal: device ? { device, pid: 0, env } : undefined, agent: "ended" };
}

/** The pane that a terminal is, if it is one. */
export async function paneOf(terminal: Terminal): Promise<Pane | undefined> {
  for (const multiplexer of MULTIPLEXERS) {
    const pane = await multiplexer(terminal);
    if (pane) return pane;
  }
}

/** Every way in which a terminal is shown, the latest used first. A pane with no client attached has none. */
export async function routesTo(terminal: Terminal | undefined, depth = 0): Promise<Route[]> {
  if (!terminal || depth > DEEPEST_NESTING) return [{ panes: [], tab: OUT_OF_REACH, window: OUT_OF_REACH }];
  const pane = await paneOf(terminal);
  if (!pane) return routesOutside(terminal, depth);
  const routes: Route[] = [];
  for (const client of pane.clients) {
    for (const outer of await routesTo(client.terminal, depth + 1)) {
      const panes = [client, ...outer.panes];
      const elsewhere = client.elsewhere || outer.elsewhere;
      const unfocused = client.unfocused || outer.unfocused;
      routes.push({ ...outer, panes, elsewhere, unfocused, activeAt: client.activeAt ?? outer.activeAt });
    }
  }
  return routes;
}

/** The variables that lead to the desktop on which a session is shown today. A pane's own may be an earlier login's. */
export async function desktopVariablesOf(place: Place): Promise<Variables> {
  const { terminal } = await sessionTerminal(place);
  const routes = terminal ? await routesTo(terminal) : [];
  const local = routes.filter(({ remote }) => !remote).map(({ outermost }) => outermost?.env);
  return local.find((env) => env?.DISPLAY || env?.WAYLAND_DISPLAY || env?.__CFBundleIdentifier) ?? place.env;
}

async function routesOutside(terminal: Terminal, depth: number): Promise<Route[]> {
  const route: Route = { panes: [], tab: OUT_OF_REACH, window: OUT_OF_REACH, outermost: terminal };
  const owner = await ownerOf(terminal);
  if (!owner) return [route];
  if (REMOTE_LOGINS.test(owner.name)) return [{ ...route, remote: true }];
  if (WRAPPERS.test(owner.name)) {
    const wrapper = await wrapperTerminal(owner.pid);
    // An editor may be showing something else.
    const inside: View = { front: () => "unknown", show: () => Promise.resolve(true) };
    if (wrapper) {
      return (await routesTo(wrapper, depth + 1)).map((outer) => ({ ...outer, panes: [inside, ...outer.panes] }));
    }
  }
  const program = TERMINAL_PROGRAMS.find(({ process }) => process.test(owner.name));
  const window = WINDOW_SYSTEMS.values().map((system) => system(terminal, owner)).find(Boolean);
  return [{
    ...route,
    program: program?.name,
    tab: program?.tab(terminal, owner) ?? OUT_OF_REACH,
    window: window ?? OUT_OF_REACH,
  }];
}

/** Some wrappers make the terminal in a helper process that has none itself. */
async function wrapperTerminal(pid: number): Promise<Terminal | undefined> {
  const process = await processOf(pid);
  if (!process || !WRAPPERS.test(process.name)) return undefined;
  return await terminalOfProcess(process) ?? wrapperTerminal(process.parent);
}
