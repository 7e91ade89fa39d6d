import { agentName } from "../../../agents/registry.ts";
import { userHome } from "../../../base/env.ts";
import { clock } from "../../../base/local_time.ts";
import { span } from "../../../base/span.ts";
import { dotted, labelOf, sessionEnd } from "../../../message/labels.ts";
import { LOCALES } from "../../../message/locales.ts";
import { summaryOf } from "../../../message/summary.ts";
import { ALERT_KINDS, isNotice, isRequest } from "../../../model/kinds.ts";
import type { Item } from "../../../model/message.ts";
import type { TrialMode } from "../../../model/signal.ts";
import { plain, print, style, tilde } from "../../kit/output.ts";
import { ago, printProblems, shortId } from "../../kit/phrases.ts";
import { outputWidth, printTable, printWrapped } from "../../kit/wrap.ts";
import type { Report } from "./report.ts";
import { bySession } from "./sessions.ts";

/** Prints who is waiting, and then whether alerts would reach the person. */
export function printStatus(report: Report, waiting: Item[]): void {
  const { agents, channels, problems } = report;
  const sessions = bySession(waiting);
  // What holds an agent up is shown whole. A finished turn keeps to its line.
  const isCut = (row: number): boolean => sessions[row][0].kind === "done";
  printTable(sessions.map((alerts) => sessionRow(alerts, report.privacy === "minimal")), "", outputWidth(), isCut);
  if (waiting.length === 0) print("Nobody is waiting.");

  print();
  printWrapped(switchesLine(report));
  if (report.trials.length > 0) printWrapped(`${trialNames(report.trials)} is set in this shell.`);
  print(`\n${style.bold("Agents")}`);
  printTable(agents.map((agent) => [plain(agentName(agent.agent)), agent.on ? "on" : "off", agentNote(agent)]));
  if (agents.length === 0) print("  None has Beckon's hooks. Add them with: beckon install");
  const file = report.config ? tilde(report.config) : "no file: the defaults";
  print(`\n${style.bold("Channels")} ${style.dim(`(${file})`)}`);
  printTable(channels.map((channel) => [plain(channel.name), channelNote(channel)]));
  if (channels.length === 0) print("  None is on, so nothing is sent. Choose one with: beckon setup");
  printProblems(problems, "  ");
}

function sessionRow([first, ...others]: Item[], minimal: boolean): string[] {
  const alert = minimal ? { ...first, summary: undefined, name: undefined, files: undefined } : first;
  const paint = isRequest(alert.kind) ? style.yellow : alert.kind === "failed" ? style.red : style.green;
  const seconds = Math.max(0, (Date.now() - alert.raisedAt) / 1000);
  const label = [labelOf(alert, userHome()), alert.hasTwin && !alert.fromScript && sessionEnd(alert)].filter(Boolean)
    .join(" ");
  const words = dotted(summaryOf(alert, LOCALES.en), others.length && LOCALES.en.more(others.length));
  return [
    shortId(alert.id),
    paint(alert.kind),
    span(seconds < 60 ? Math.floor(seconds) : Math.floor(seconds / 60) * 60),
    plain(agentName(alert.agent)),
    plain(label ? `[${label}] ${words}` : words),
  ];
}

function switchesLine({ on, paused, quiet_hours, agents }: Report): string {
  if (!agents.some((agent) => agent.on) && !on) return `Alerts are ${style.red("off")}. Switch them on with: beckon on`;
  const why = paused?.cause === "mute" ? "muted" : "held for quiet hours";
  if (paused) return `Alerts are ${style.yellow(why)} until ${clock(paused.until)}.`;
  const which = on && agents.every((agent) => agent.on) ? "" : " for some agents";
  return `Alerts are ${style.green("on")}${which}.${quiet_hours ? ` Quiet hours are ${quiet_hours}.` : ""}`;
}

function agentNote({ off_in_config, last_hook_at, trials }: Report["agents"][number]): string {
  return [
    last_hook_at ? `last heard from ${ago(last_hook_at)}` : style.dim("never heard from"),
    off_in_config && "switched off in the configuration",
    trials.length > 0 && style.yellow(`its last alert had ${trialNames(trials)} set`),
  ].filter(Boolean).join("; ");
}

function channelNote({ name, type, delay, when, events, failing }: Report["channels"][number]): string {
  const alerts = events.filter((kind) => !isNotice(kind));
  const notices = events.filter(isNotice);
  return [
    `${name === type ? "" : `${type}, `}${delay ? `after ${span(delay)}` : "at once"}`,
    when === "away" && "only when you are away",
    alerts.length < ALERT_KINDS.length && (alerts.length > 0 ? `only ${alerts.join(", ")}` : "no alerts"),
    notices.length > 0 && `notices: ${notices.join(", ")}`,
    failing && `${style.red("failing")}, last ${ago(failing.at)}: ${plain(failing.reason)}`,
  ].filter(Boolean).join("; ");
}

function trialNames(trials: TrialMode[]): string {
  return trials.map((trial) => `BECKON_${trial.toUpperCase()}`).join(" and ");
}
