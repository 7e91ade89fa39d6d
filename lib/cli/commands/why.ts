import { agentName } from "../../agents/registry.ts";
import { clock } from "../../base/local_time.ts";
import { squash } from "../../base/suggest.ts";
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
import { ago, due, fate, headline, type OpenAlert, openAlert, printProblems, shortId } from "../kit/phrases.ts";

/** `beckon why`: the history says what happened to an alert, and the snapshot what is still to come. */
export function why({ args: [word], flags, locations }: Invocation): void {
  const config = loadConfig(locations.config);
  const waiting = snapshot(locations.state).waiting.map((alert) => openAlert(alert, config));
  const id = alertMeant(word, waiting, locations.state);
  if (id === undefined) return sayThereIsNone(word, flags.has("json"), locations.state);
  const entries = entriesOf(id, locations.state);
  const open = waiting.find((alert) => alert.id === id);

  const { agent, session, kind, project, summary, at } = entries[0] ?? { ...open, at: open!.raised_at };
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

  printWrapped(`${style.bold(headline({ agent, kind, project }))} (${shortId(id)})`);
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

/** The id of the latest alert that a word means: as the name of its agent, project or checkout, or else as the start of an id. */
function alertMeant(word: string | undefined, waiting: OpenAlert[], stateFolder: string): string | undefined {
  const isNamed = ({ agent = "", project, checkout, window }: Partial<OpenAlert>): boolean =>
    word === undefined ||
    [agent, agentName(agent), project, checkout, window].some((name) => name && squash(name) === squash(word));
  // A notice counts only when it is asked for by its id.
  const logged = readHistory(stateFolder, '"raised"')
    .find((entry) => entry.type === "raised" && entry.kind && !isNotice(entry.kind) && isNamed(entry));
  // The worker may not have written the newest alert down yet.
  const open = waiting.findLast(isNamed);
  const named = open && open.raised_at > (logged?.at ?? 0) ? open : logged;
  if (named || !word) return named?.id;
  const hasId = ({ id }: Pick<Entry, "id">): boolean => id?.startsWith(word) ?? false;
  return (readHistory(stateFolder, word).find(hasId) ?? waiting.findLast(hasId))?.id;
}

/** An alert's entries, oldest first. */
function entriesOf(id: string, stateFolder: string): Entry[] {
  return readHistory(stateFolder, id).filter((entry) => entry.id === id).toArray().reverse();
}

function channelReport({ channel, entries, next }: { channel: string; entries: Entry[]; next?: object }): object {
  const steps = entries.map(({ at, type, reason, fault, unconfirmed }) => ({ at, type, reason, fault, unconfirmed }));
  const last = steps.findLast(({ type }) => type !== "note");
  return { channel, ...next ? { fate: "queued", ...next } : { fate: last?.type, reason: last?.reason }, steps };
}

function sayThereIsNone(word: string | undefined, json: boolean, stateFolder: string): void {
  if (word !== undefined) throw new Error(`No alert has "${word}" as its id, project or agent. See: beckon log`);
  if (json) return printJson(null);
  const hint = isOn(readSwitches(stateFolder), ANY)
    ? "If you expected one, run: beckon doctor"
    : "Alerts are off: beckon on";
  print(`There has been no alert yet. ${hint}`);
}
