// A window's title is "[ ! ] Action Required | thread | project" for as long as a dialog or an async question is open.
// It is the only sign of the moment of approval, of a skipped question, and of an MCP server's own prompt.
import { answered } from "../../model/proofs.ts";
import { paneTitleOf } from "../../platform/multiplexers/tmux.ts";
import { requestEnds } from "../kit/adapter.ts";
import type { Look, News, WatchedSession } from "../kit/follower.ts";
import { threadName } from "./rollout.ts";

/** How often a title is read while no request is open. All sessions read together, which takes one call of tmux. */
const SELDOM = 3000;
/** A title that asks for action within this time of a request is that request's. */
const SAME_DIALOG = 5000;

export function asksForAction(title: string): boolean {
  return title.includes("Action Required");
}

/** A long name is cut short in the title. */
export function namesThread(title: string, name: string): boolean {
  return title.split(" | ").slice(0, -1).some((part) => {
    const shown = part.replace(/^[\u2800-\u28ff] /, "");
    const start = shown.replace(/(…|\.\.\.)$/, "");
    return start === shown ? shown === name : name.startsWith(start);
  });
}

/** Returns a function that says whether to read titles at this look. */
export function titlePace(): (session: WatchedSession, isUrgent?: boolean) => boolean {
  let period: number | undefined;
  return ({ now, requests }, isUrgent) => {
    const isNewPeriod = period !== (period = Math.floor(now / SELDOM));
    return isNewPeriod || requests.length > 0 || isUrgent === true;
  };
}

/** Keeps the mark `dialog`, which is "approval" or "question" while the title asks for action. */
export function titleWatch(): Look {
  const isTimeForTitle = titlePace();
  let requestAt = -Infinity;
  let askedAt: number | undefined;
  /** The turn in which the title stopped asking, and when it last did ask. */
  let stopped: { turnAt: number; askedAt: number } | undefined;

  function asks({ requests, marks: { dialog }, turn, now }: WatchedSession): News[] {
    const askedBefore = askedAt !== undefined;
    [askedAt, stopped] = [now, undefined];
    if (now - requestAt < SAME_DIALOG) {
      const value = requests.length && requests.every(({ kind }) => kind === "approval") ? "approval" : "question";
      return dialog?.value === value ? [] : [{ marks: { dialog: value } }];
    }
    if (dialog?.value || !askedBefore || turn.endedAt !== undefined) return [];
    const ends = requestEnds("", answered("dialog"));
    const raise = { kind: "question", key: `dialog:${now}`, ends, probe: { folder: turn.probe.folder } } as const;
    return [{ marks: { dialog: "question" }, raises: [raise] }];
  }

  function asksNothing({ marks: { dialog }, turn }: WatchedSession): News[] {
    // The end of the turn takes an async question off the screen too, and its Stop has arrived by the next look.
    const wasSkipped = stopped?.turnAt === turn.at && turn.endedAt === undefined;
    const skipped = wasSkipped ? [{ at: stopped!.askedAt, proofs: [answered("skipped")] }] : [];
    // Only requests from before the last look at a dialog are answered: a newer one's may not be showing yet.
    const at = dialog?.value ? Math.max(askedAt ?? 0, dialog.at + 1) : undefined;
    [askedAt, stopped] = [undefined, at ? { turnAt: turn.at, askedAt: at } : undefined];
    return at ? [{ marks: { dialog: "" } }, { at, proofs: [answered("dialog")] }] : skipped;
  }

  return (session) => {
    const { id, place, requests, turn, now, marks } = session;
    if (requests.length) requestAt = now;
    const mayAsk = turn.endedAt === undefined || requests.length > 0 || !!marks.dialog?.value;
    const isReadable = place.env.TMUX && !place.uncertain;
    if (!mayAsk || !isReadable || !isTimeForTitle(session, askedAt !== undefined)) return [];
    return paneTitleOf(place).then((title) => {
      if (title === undefined) return [];
      // After /new or /resume, the window shows another thread.
      const name = threadName(turn.probe.folder, id);
      const names = title.split(" | ").filter((part) => !asksForAction(part));
      if (name && names.length > 1 && !namesThread(title, name)) return [];
      return asksForAction(title) ? asks(session) : asksNothing(session);
    });
  };
}
