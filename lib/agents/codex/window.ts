// Finds the window of a thread on the shared server, whose hooks run with some other window's environment. The server's
// socket would tell, but a client changes what it observes: its name goes into every model request.
import { userHome } from "../../base/env.ts";
import { allProcesses, commandLineOf, environmentOf, folderOf, isAlive } from "../../base/process.ts";
import type { Place } from "../../model/place.ts";
import { mayHaveReadSince } from "../../platform/input.ts";
import { paneTitleOf } from "../../platform/multiplexers/tmux.ts";
import type { Look, News, WatchedSession } from "../kit/follower.ts";
import { isSharedServer, threadName, threadOf } from "./rollout.ts";
import { asksForAction, namesThread, titlePace } from "./title.ts";

/** How long before the prompt's hook its window read the Enter. */
const ENTER = 2000;
/** What a terminal has read tells which window sent a prompt only this soon after it. */
const FRESH_PROMPT = 5000;
/** A request's dialog is in the window's title, and in a reading of that, this long after its hook. */
const DIALOG_SHOWN = 900;
/** A thread's new name is in its window's title after this time, even on a busy machine. */
const NAME_SHOWN = 3000;

type Window = Place & { pid: number; tty: string };

/** Looks for the window at each prompt. While several could be the one, it goes on comparing their titles. */
export function windowSearch(): Look {
  let searchedTurnAt: number | undefined;
  let candidates: Window[] = [];
  /** Those that asked for action while this thread had no request, once their titles have been read at such a time. */
  let askedBefore: Window[] | undefined;
  let name: { text?: string; since: number } | undefined;
  const isTimeForTitles = titlePace();

  function settle(window: Window): News[] {
    candidates = [];
    return [{ window: { pid: window.pid, uncertain: false } }];
  }

  function search(session: WatchedSession): News[] {
    const { turn: { at, probe }, place, now, folder } = session;
    const windows = windowsOf(probe.folder);
    const inFolder = windows.filter(({ pid }) => worksIn(pid, folder));
    // A thread can be resumed from another folder, and then only a title can tell.
    [candidates, askedBefore] = [inFolder.length ? inFolder : windows, undefined];
    const typedIn = now - at > FRESH_PROMPT ? [] : inFolder.filter(({ tty }) => mayHaveReadSince(tty, at - ENTER));
    const known = windows.find(({ pid }) => pid === place.pid && !place.uncertain);
    // A prompt that was queued comes with no key, so a key in another window casts doubt and proves nothing.
    if (known && (typedIn.length === 0 || mayHaveReadSince(known.tty, at - ENTER))) return settle(known);
    // A side chat shares its thread's window, and must not take it away.
    if (threadOf(probe.rollout).purpose === "side") candidates = [];
    else if (!known && typedIn.length === 1) return settle(typedIn[0]);
    const likeliest = typedIn[0] ?? inFolder[0];
    return likeliest ? [{ window: { pid: likeliest.pid, uncertain: true } }] : [];
  }

  async function compareTitles({ id, turn: { probe }, requests, now }: WatchedSession): Promise<News[]> {
    const compared = candidates;
    const titles = await Promise.all(compared.map(paneTitleOf));
    // The one that is left after the true window has closed would be taken for it.
    if (titles.includes(undefined) || !compared.every(({ pid }) => isAlive(pid))) return [];
    const text = threadName(probe.folder, id);
    if (!name || name.text !== text) name = { text, since: now };
    const named = compared.filter((_, index) => text && namesThread(titles[index]!, text));
    // Names repeat, so until the true window shows a new one, another thread's window can be the only match.
    if (named.length === 1 && now - name.since >= NAME_SHOWN) return settle(named[0]);
    const asking = compared.filter((_, index) => asksForAction(titles[index]!));
    askedBefore = requests.length ? askedBefore?.filter((window) => asking.includes(window)) : asking;
    // The window that began to ask for action as this thread's request came is this thread's.
    const isShown = requests.some(({ at }) => now - at >= DIALOG_SHOWN && now - at < FRESH_PROMPT);
    const begun = asking.filter((window) => askedBefore && !askedBefore.includes(window));
    return isShown && begun.length === 1 ? settle(begun[0]) : [];
  }

  return (session) => {
    const { at, pid, probe } = session.turn;
    const isNewPrompt = searchedTurnAt !== at && !probe.unprompted;
    const hasWindow = session.place.pid !== pid;
    searchedTurnAt = at;
    const searches = isNewPrompt && !(hasWindow && session.now - at > FRESH_PROMPT) &&
      isSharedServer(probe.folder, pid);
    const found = searches ? search(session) : [];
    const isComparable = candidates.length > 0 && candidates.every(({ env }) => env.TMUX);
    if (!isComparable || !isTimeForTitles(session, searches)) return found;
    return compareTitles(session).then((better) => better.length ? better : found);
  };
}

/** The windows that use the shared server of this Codex folder. */
function windowsOf(agentHome: string): Window[] {
  return allProcesses().flatMap(({ pid, name, tty }) => {
    if (!tty || !name.startsWith("codex")) return [];
    const env = environmentOf(pid);
    const hostsItself = commandLineOf(pid)?.some((word) => ["--no-daemon", "exec", "e", "app-server"].includes(word));
    if (hostsItself || (env("CODEX_HOME") ?? `${userHome(env)}/.codex`) !== agentHome) return [];
    return [{ pid, tty, env: { TMUX: env("TMUX"), PATH: env("PATH") } }];
  });
}

function worksIn(pid: number, folder: string | undefined): boolean {
  const words = commandLineOf(pid) ?? [];
  const option = words.findIndex((word) => word === "-C" || word === "--cd");
  const given = option < 0 ? "." : words[option + 1] ?? ".";
  try {
    return Deno.realPathSync(given.startsWith("/") ? given : `${folderOf(pid)}/${given}`) ===
      Deno.realPathSync(folder!);
  } catch {
    // One of the two folders has been deleted.
    return false;
  }
}
