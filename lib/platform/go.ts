import { isAlive } from "../base/process.ts";
import type { Place } from "../model/place.ts";
import { forgetAnswers } from "./kit/shared.ts";
import { paneOf, type Route, routesTo, sessionTerminal } from "./routes.ts";
import { consoleWindow } from "./terminals/windows_terminal.ts";

/** A client with input this recent is the one in which the person asked. */
export const JUST_NOW_MS = 3000;

/** How going to a session went. */
export interface Arrival {
  /** Its pane, tab and window were all brought to the front. */
  reached: boolean;
  /** Something came to the front on this machine, even if its tab could not be chosen. */
  moved?: boolean;
  /** Where it is, in words, as in "tmux work:2.0, in kitty on /dev/pts/3". */
  where?: string;
  /** The command that opens its pane, when no client is attached. */
  attach?: string[];
  /** Its agent is no longer running. */
  ended: boolean;
}

/** Brings a session to the front, as far as that can be done. `folder` is its project's. Never throws. */
export async function goTo(place: Place, folder?: string): Promise<Arrival> {
  forgetAnswers();
  try {
    return await go(place, folder);
  } catch {
    return { reached: false, ended: false };
  } finally {
    forgetAnswers();
  }
}

async function go(place: Place, folder?: string): Promise<Arrival> {
  if (Deno.build.os === "windows") {
    const ended = !place.pid || !isAlive(place.pid);
    return { reached: !ended && await consoleWindow(place.pid!).show(), ended };
  }
  const { terminal, agent } = await sessionTerminal(place);
  const ended = agent === "ended";
  if (!terminal) return { reached: false, ended };
  const pane = await paneOf(terminal);
  const route = best(await routesTo(terminal));
  if (!route) return { reached: false, where: pane?.name, attach: pane?.attach, ended };

  let panesShown = true;
  for (const view of route.panes) panesShown = await view.show() && panesShown;
  // The tab comes first: a window among several is found by its title, which is that of the tab in front.
  const tabShown = await route.tab.show(folder);
  const windowShown = await route.window.show(folder);
  const isThere = isInUse(route) || (tabShown && windowShown);
  const moved = !route.remote && (windowShown || (route.panes.length > 0 && panesShown));
  return { reached: panesShown && isThere, moved, where: describe(route, pane?.name), ended };
}

function isInUse({ activeAt = 0 }: Route): boolean {
  return Date.now() - activeAt < JUST_NOW_MS;
}

function best(routes: Route[]): Route | undefined {
  // Someone who has just typed over SSH is there, and not at the desk.
  const remoteInUse = routes.find((route) => route.remote && isInUse(route));
  const cost = ({ remote, elsewhere }: Route): number => (remote ? 2 : 0) + (elsewhere ? 1 : 0);
  return remoteInUse ?? routes.toSorted((a, b) => cost(a) - cost(b))[0];
}

function describe({ outermost, remote, program = "a terminal" }: Route, pane?: string): string | undefined {
  const outer = outermost && `${remote ? "a remote login" : program} on ${outermost.device}`;
  return [pane, outer].filter(Boolean).join(", in ") || undefined;
}
