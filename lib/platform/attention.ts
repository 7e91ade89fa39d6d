import type { Attention, Front, Place } from "../model/place.ts";
import { desktopState } from "./idle.ts";
import { lastReadOf } from "./input.ts";
import { type Route, routesTo, sessionTerminal } from "./routes.ts";

const UNKNOWN: Attention = { front: "unknown", locked: false };
const NEAREST_FIRST: Front[] = ["yes", "unknown", "no"];

/** Whether a session is in front of the person, and when they last gave input. Never throws. */
export function attentionAt(place: Place): Promise<Attention> {
  // Whatever goes wrong, "unknown" lets the alert go out.
  return look(place).catch(() => UNKNOWN);
}

async function look(place: Place): Promise<Attention> {
  const { terminal, agent } = await sessionTerminal(place);
  if (!terminal) return UNKNOWN;
  const routes = await routesTo(terminal);
  const all = await Promise.all(routes.map((route) => attentionBy(route, agent === "background")));
  // Of several clients, the one that shows the most counts, and then the one that was used last.
  const rank = ({ front }: Attention): number => NEAREST_FIRST.indexOf(front);
  all.sort((a, b) => rank(a) - rank(b) || (b.activeAt ?? 0) - (a.activeAt ?? 0));
  const [nearest = { front: "no", locked: false }] = all;
  return place.uncertain && nearest.front === "yes" ? UNKNOWN : nearest;
}

async function attentionBy(route: Route, isHidden: boolean): Promise<Attention> {
  const { outermost, remote } = route;
  const front = isHidden ? "no" : await frontOf(route);
  const desktop = outermost && !remote ? await desktopState(outermost.env) : undefined;
  const onDesktop = front === "unknown" ? undefined : desktop?.activeAt;
  const activeAt = onDesktop ?? route.activeAt ?? (outermost && lastReadOf(outermost.device));
  return { front, activeAt, locked: desktop?.locked ?? false };
}

async function frontOf({ panes, window, tab, unfocused }: Route): Promise<Front> {
  let front: Front = "yes";
  // The tab comes last, because asking a terminal costs the most.
  for (const view of [...panes, window, tab]) {
    const answer = await view.front();
    if (answer === "no") return answer;
    if (answer === "unknown") front = answer;
  }
  // A focus report crosses SSH. It never overrules the window system, because a screen lock sends one too.
  return front === "unknown" && unfocused ? "no" : front;
}
