// Gemini CLI fires no hook on an answer, an interrupt or a usage limit. Its transcript and its window show them.
import { isAlive } from "../../base/process.ts";
import { answered, turnOver } from "../../model/proofs.ts";
import { announced, requestEnds } from "../kit/adapter.ts";
import type { Follower, Look, News, WatchedSession } from "../kit/follower.ts";
import { newRecords } from "../kit/transcript.ts";
import type { Payload } from "../kit/values.ts";
import { DIALOG } from "./payloads.ts";
import { endsInRetractedPrompt } from "./transcript.ts";
import { limitDialogOn, showsDialog, type WindowReader, windowReader } from "./window.ts";

/** A title that is seen sooner than this after a request may still be the last dialog's. */
const TITLE_LAG = 500;
/** The window is looked at this seldom, except for a dialog that is younger than the slowest default delay. */
const SELDOM = 5000;
const YOUNG = 6 * 60_000;
/** The key of the usage limit's dialog. */
const LIMIT = "limit";

export const follower: Follower = {
  follow: () => followWith(windowReader),
  unseen: ({ place }) => place.env.TMUX_PANE ? [] : ["its usage-limit dialog, because it does not run in tmux"],
};

/** Begins to follow one session. */
export function followWith(reader: WindowReader): Look {
  let transcript: { path: string; read(): Payload[] } | undefined;
  let lastLook = 0;
  return (session) => {
    const { now, turn, requests } = session;
    const path = turn.probe.transcript ?? "";
    if (transcript?.path !== path) transcript = { path, read: newRecords(path, ['"type":"info"']) };
    const interrupts = transcript.read().flatMap((record) => interruptIn(record, turn.at));
    if (interrupts.length > 0 || turn.endedAt) return interrupts;
    // Ctrl-C ends a headless run without a hook, but unlike a crash it takes the prompt back first.
    if (turn.pid && !isAlive(turn.pid)) return endsInRetractedPrompt(path) ? [{ proofs: [turnOver()] }] : [];

    const dialog = requests.findLast(({ key }) => key === DIALOG);
    const isYoung = dialog && now - dialog.at < YOUNG;
    if (!isYoung && Math.abs(now - Math.max(lastLook, turn.at)) < SELDOM) return [];
    lastLook = now;
    return dialog ? lookAtDialog(reader, session, dialog.at) : lookForLimit(reader, session);
  };
}

/** A denial is recorded in the same words, and ends the turn too. */
function interruptIn({ type, content, timestamp }: Payload, since: number): News[] {
  const at = Date.parse(String(timestamp));
  const isCancel = type === "info" && /^(Request cancelled|User cancelled the request)/.test(String(content));
  return isCancel && at > since ? [{ ...announced("interrupted", "interrupted", String(at)), at }] : [];
}

async function lookAtDialog(reader: WindowReader, session: WatchedSession, askedAt: number): Promise<News[]> {
  const { now, place, turn: { pid }, marks } = session;
  const isShown = showsDialog(await reader.title(place));
  const wasShown = (marks.dialogShown?.at ?? 0) >= askedAt;
  if (isShown) return wasShown || now - askedAt < TITLE_LAG ? [] : [{ marks: { dialogShown: "yes" } }];
  const isAnswered = [{ proofs: [answered(DIALOG)] }];
  // The dialog is drawn only when every Notification hook has ended, so until then the title proves nothing.
  if (wasShown && isShown === false) return isAnswered;
  const after = Number(marks.commandAfter?.value);
  return pid && after && (await reader.commands(pid)).some((command) => command > after) ? isAnswered : [];
}

async function lookForLimit(reader: WindowReader, { place, requests }: WatchedSession): Promise<News[]> {
  const screen = await reader.screen(place);
  if (!screen) return [];
  const summary = limitDialogOn(screen);
  const isOpen = requests.some(({ key }) => key === LIMIT);
  if (summary === undefined) return isOpen ? [{ proofs: [answered(LIMIT)] }] : [];
  return isOpen
    ? []
    : [{ raises: [{ kind: "question", key: LIMIT, summary, ends: requestEnds("", answered(LIMIT)) }] }];
}
