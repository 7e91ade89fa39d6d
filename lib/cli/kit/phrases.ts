// How the reporting commands put times, alerts and their fates into words.
import { agentName } from "../../agents/registry.ts";
import { userHome } from "../../base/env.ts";
import { clock } from "../../base/local_time.ts";
import { span } from "../../base/span.ts";
import { clean, projectOf } from "../../message/labels.ts";
import { LOCALES } from "../../message/locales.ts";
import type { Config, Problem } from "../../model/config.ts";
import type { Entry } from "../../store/history.ts";
import type { Waiting } from "../../worker/snapshot.ts";
import { plain, style } from "./output.ts";
import { printWrapped } from "./wrap.ts";

const FATES: Partial<Record<Entry["type"], [word: string, paint: (text: string) => string]>> = {
  sent: ["sent", style.green],
  failed: ["failed", style.red],
  retrying: ["failed", style.yellow],
  in_doubt: ["in doubt", style.yellow],
  withdrawn: ["taken back", String],
};

/** How much of an id is shown. */
const ID_LENGTH = 6;

/** How long ago something was. */
export function ago(at: number): string {
  return `${span(Math.round((Date.now() - at) / 1000))} ago`;
}

/** The start of an alert's id, which is enough for `why`, `clear` and `go`. */
export function shortId(id: string): string {
  return style.dim(plain(id.slice(0, ID_LENGTH)));
}

/** Who wanted what, and where: "Agent: approval needed in api". */
export function headline({ agent = "", kind, project }: Pick<Entry, "agent" | "kind" | "project">): string {
  const what = (kind && LOCALES.en.titles[kind]?.toLowerCase()) ?? kind;
  return plain(`${agentName(agent)}: ${what}${project ? ` in ${project}` : ""}`);
}

/** What an entry says became of a delivery or an alert, with its time if `timed`. */
export function fate({ type, reason, fault, at, unconfirmed }: Entry, timed = false): string {
  const words = plain(reason ?? "");
  if (type === "note") return words;
  const [word, paint] = FATES[type] ?? [plain(type), String];
  const time = timed ? ` at ${clock(at)}` : "";
  if (type === "sent" && unconfirmed) return `${paint("handed over")}${time}${timed ? ` (${plain(unconfirmed)})` : ""}`;
  if (type === "retrying") return `${paint(word)}${time}, to be tried again: ${words}`;
  if (type === "failed" && (fault === "refused" || fault === "credential")) {
    return `${paint("refused")}${time}: ${words}`;
  }
  const joint = ["failed", "in_doubt", "postponed", "skipped"].includes(type) ? ":" : ",";
  return `${paint(word)}${time}${words && `${joint} ${words}`}`;
}

export type OpenAlert = ReturnType<typeof openAlert>;

/** An open alert as `status` and `why` report it. */
export function openAlert(alert: Waiting, config: Config) {
  const { id, agent, session, kind, summary, raisedAt, next } = alert;
  return {
    id,
    agent,
    session,
    kind,
    project: projectOf(alert, userHome()) || undefined,
    checkout: alert.checkout && clean(alert.checkout),
    window: alert.window && clean(alert.window),
    summary: config.privacy === "minimal" ? undefined : summary,
    raised_at: raisedAt,
    next: next.map(({ channel, dueAt, hold }) => ({ channel, due_at: dueAt, hold })),
  };
}

/** When a queued delivery goes out. */
export function due({ due_at, hold }: { due_at: number; hold?: string }): string {
  const left = Math.ceil((due_at - Date.now()) / 1000);
  if (hold) return `held: ${plain(hold)}`;
  return left > 0 ? `due at ${clock(due_at)}, in ${span(left)}` : "due now";
}

/** Prints what is wrong with a configuration. */
export function printProblems(problems: Problem[], indent = ""): void {
  for (const { scope, text } of problems) {
    printWrapped(plain(text), indent + (scope === "setting" ? style.yellow("! ") : style.red("✗ ")));
  }
}
