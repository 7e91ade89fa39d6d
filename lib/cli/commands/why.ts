import { loadConfig } from "../../config/read/load.ts";
import { isNotice } from "../../model/kinds.ts";
import { ANY } from "../../model/signal.ts";
import { readHistory } from "../../store/history_reader.ts";
import type { Entry } from "../../store/history.ts";
import { isOn, readSwitches } from "../../store/switches.ts";
import { snapshot } from "../../worker/snapshot.ts";
import type { Invocation } from "../kit/command.ts";
import { plain, print, printJson, style } from "../kit/output.ts";
import { printWrapped } from "../kit/wrap.ts";
import { ago, clock, due, fate, headline, openAlert, printProblems, shortId } from "../kit/phrases.ts";

/** `beckon why`: the history says what happened to an alert, and the snapshot what is still to come. */
export function why({ args: [prefix], flags, locations }: Invocation): void {
  const config = loadConfig(locations.config);
  const waiting = snapshot(locations.state).waiting.filter(({ id }) => id.startsWith(prefix ?? ""));
  let entries = entriesOfLatest(locations.state, prefix);
  const newest = waiting.at(-1);
  // The worker may not have written the newest alert down yet.
  if (newest && newest.id !== entries[0]?.id && newest.raisedAt > (entries[0]?.at ?? 0)) {
    entries = entriesOfLatest(locations.state, newest.id);
  }
  const pending = entries.length > 0 ? waiting.find(({ id }) => id === entries[0].id) : newest;
  const open = pending && openAlert(pending, config);
  if (!open && entries.length === 0) return nothing(prefix, flags.has("json"), locations.state);

  const { id, agent, session, kind, project, summary, at } = entries[0] ?? { ...open, at: open!.raised_at };
  const ended = entries.findLast(({ type }) => type === "ended");
  const names = new Set([...entries, ...open?.next ?? []].flatMap(({ channel }) => channel ?? []));
  const channels = [...names].map((channel) => ({
    channel,
    entries: entries.filter((entry) => entry.channel === channel),
    next: open?.next.find((next) => next.channel === channel),
  }));
  const problems = config.problems.filter(({ scope }) => scope !== "setting");
  if (flags.has("json")) {
    const alert = { id, agent, session, kind, project, summary, raised_at: at, open: Boolean(open) };
    const end = ended ? { at: ended.at, reason: ended.reason } : null;
    return printJson({ ...alert, ended: end, channels: channels.map(channelReport), problems });
  }

  printWrapped(`${style.bold(headline({ agent, kind, project }))} (${shortId(id!)})`);
  if (summary) printWrapped(`"${plain(summary)}"`);
  const now = ended ? ` It ${fate(ended, true)}.` : open ? " It is still open." : "";
  printWrapped(`Raised at ${clock(at)}, ${ago(at)}.${now}`);
  print();
  for (const { channel, entries, next } of channels) {
    // What is still to come says more than the postponement that led to it.
    const past = next && entries.at(-1)?.type === "postponed" ? entries.slice(0, -1) : entries;
    const steps = [...past.map((entry) => fate(entry, true)), ...next ? [due(next)] : []];
    printWrapped(steps.join("; then "), `  ${plain(channel)}: `);
  }
  if (channels.length === 0) print("  No channel was on.");
  printProblems(problems, "  ");
}

/** The entries, oldest first, of the latest alert whose id starts so. A notice counts only when it is asked for. */
function entriesOfLatest(stateFolder: string, prefix?: string): Entry[] {
  const later: Entry[] = [];
  for (const entry of readHistory(stateFolder)) {
    const wanted = prefix === undefined ? entry.kind && !isNotice(entry.kind) : String(entry.id).startsWith(prefix);
    if (!wanted || entry.id === undefined) continue;
    later.push(entry);
    if (entry.type === "raised") break;
  }
  const { id } = later.at(-1)?.type === "raised" ? later.at(-1)! : later[0] ?? {};
  return later.filter((entry) => entry.id === id).reverse();
}

function channelReport({ channel, entries, next }: { channel: string; entries: Entry[]; next?: object }): object {
  const steps = entries.map(({ at, type, reason, fault }) => ({ at, type, reason, fault }));
  const last = steps.findLast(({ type }) => type !== "note");
  return { channel, ...next ? { fate: "queued", ...next } : { fate: last?.type, reason: last?.reason }, steps };
}

function nothing(prefix: string | undefined, json: boolean, stateFolder: string): void {
  if (prefix !== undefined) throw new Error(`No alert has the id "${prefix}". See the ids with: beckon log`);
  if (json) return printJson(null);
  const hint = isOn(readSwitches(stateFolder), ANY)
    ? "If you expected one, run: beckon doctor"
    : "Alerts are off: beckon on";
  print(`There has been no alert yet. ${hint}`);
}
