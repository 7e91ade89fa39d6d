import { findProcess } from "../base/process.ts";
import type { Place, Variables } from "../model/place.ts";
import { forgetAnswers } from "./kit/shared.ts";
import type { Terminal } from "./kit/view.ts";
import { deviceOfPane } from "./multiplexers/tmux.ts";
import { DEEPEST_NESTING, paneOf } from "./routes.ts";

/** Where escape sequences reach the person. */
export interface Outlets {
  devices: string[];
  /** What the terminals behind them say of themselves, if they agree. */
  env?: Variables;
}

/** The agent's own terminal, or those of its multiplexer's clients: a multiplexer would drop the sequences. */
export async function terminalOf({ pid = 0, tty, env }: Place): Promise<Outlets | undefined> {
  // A client may have attached a moment ago.
  forgetAnswers();
  const running = pid ? findProcess(pid) : undefined;
  // A running agent with no terminal is a server, whose variables may be those of some other window.
  const device = running ? running.tty : tty ?? await deviceOfPane(env) ?? env.SSH_TTY;
  if (!device) return undefined;
  const terminal = { device, pid, env };
  if (!running && !await paneOf(terminal) && !await isStillOurs(device)) return undefined;
  const outlets = await outside(terminal);
  if (outlets.length === 0) return undefined;
  const kinds = new Set(outlets.map(({ env }) => `${env.TERM} ${env.TERM_PROGRAM}`));
  return {
    devices: [...new Set(outlets.map(({ device }) => device))],
    env: kinds.size === 1 ? outlets[0].env : undefined,
  };
}

/** Whether the terminal of a headless run that has ended has not since been closed, or gone to another user. */
async function isStillOurs(device: string): Promise<boolean> {
  const file = await Deno.stat(device).catch(() => undefined);
  return Boolean(file?.isCharDevice) && file?.uid === Deno.uid();
}

async function outside(terminal: Terminal, depth = 0): Promise<Terminal[]> {
  const pane = depth < DEEPEST_NESTING ? await paneOf(terminal) : undefined;
  if (!pane) return [terminal];
  const own = pane.clients.filter(({ elsewhere }) => !elsewhere);
  const chosen = own.length ? own : pane.clients.filter(({ terminal }) => terminal).slice(0, 1);
  // Without a client's terminal, the pane is all there is. It passes on the bell, and to a control client everything.
  const found = chosen.map((client) =>
    client.terminal ? outside(client.terminal, depth + 1) : [{ ...terminal, env: {} }]
  );
  return (await Promise.all(found)).flat();
}
