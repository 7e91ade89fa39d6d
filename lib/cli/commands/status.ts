import { agentName, AGENTS } from "../../agents/registry.ts";
import { span } from "../../base/span.ts";
import { formatHours } from "../../base/time.ts";
import { loadConfig } from "../../config/read/load.ts";
import { trialsOf } from "../../hook/origin.ts";
import type { ChannelConfig, Config } from "../../model/config.ts";
import { ALERT_KINDS, isNotice, type Kind } from "../../model/kinds.ts";
import { ANY, type TrialMode } from "../../model/signal.ts";
import { pauseAt } from "../../policy/pause.ts";
import { revive } from "../../store/spool.ts";
import { isOn, readSwitches } from "../../store/switches.ts";
import { snapshot } from "../../worker/snapshot.ts";
import type { Invocation } from "../kit/command.ts";
import { plain, print, printJson, style, tilde } from "../kit/output.ts";
import { printTable, printWrapped } from "../kit/wrap.ts";
import { ago, clock, due, headline, ID_LENGTH, openAlert, printProblems, shortId } from "../kit/phrases.ts";

/** More waiting alerts than this are counted, not listed. `--json` has them all. */
const MAX_LISTED = 20;

/** `beckon status`. */
export function status({ flags, locations }: Invocation): void {
  revive(locations.state);
  const report = gather(loadConfig(locations.config), locations.state);
  if (flags.has("json")) return printJson(report);
  const { agents, channels, waiting, problems } = report;

  printWrapped(switchesLine(report));
  if (report.trials.length > 0) printWrapped(`${trialNames(report.trials)} is set in this shell.`);
  print(`\n${style.bold("Agents")}`);
  printTable(agents.map((agent) => [plain(agentName(agent.agent)), agent.on ? "on" : "off", agentNote(agent)]));
  const file = report.config ? tilde(report.config) : "no file: the defaults";
  print(`\n${style.bold("Channels")} ${style.dim(`(${file})`)}`);
  printTable(channels.map((channel) => [plain(channel.name), channelNote(channel)]));
  if (channels.length === 0) print("  None is on, so nothing is sent. Choose one with: beckon setup");
  printProblems(problems, "  ");

  print(`\n${waiting.length > 0 ? style.bold("Waiting") : "Nobody is waiting."}`);
  for (const alert of waiting.slice(-MAX_LISTED)) {
    printWrapped(`${headline(alert)}, since ${clock(alert.raised_at)}`, `  ${shortId(alert.id)}  `);
    const indent = " ".repeat(ID_LENGTH + 4);
    if (alert.summary) printWrapped(`"${plain(alert.summary)}"`, indent);
    for (const next of alert.next) printWrapped(due(next), `${indent}${plain(next.channel)}: `);
  }
  if (waiting.length > MAX_LISTED) print(`  and ${waiting.length - MAX_LISTED} older`);
}

type Report = ReturnType<typeof gather>;

function gather(config: Config, stateFolder: string) {
  const now = Date.now();
  const switches = readSwitches(stateFolder);
  const seen = snapshot(stateFolder);
  const names = new Set([...AGENTS.map(({ id }) => id), ...Object.keys(config.agents)]);
  return {
    on: isOn(switches, ANY),
    paused: pauseAt(now, switches.mutedUntil, config) ?? null,
    quiet_hours: config.quietHours ? formatHours(config.quietHours) : null,
    trials: trialsOf(),
    agents: [...names].map((agent) => ({
      agent,
      on: isOn(switches, agent) && config.agents[agent]?.enabled !== false,
      off_in_config: config.agents[agent]?.enabled === false,
      last_hook_at: seen.agents[agent]?.at ?? null,
      trials: seen.agents[agent]?.trials ?? [],
    })),
    config: config.path ?? null,
    channels: config.channels.toSorted((a, b) => a.delay - b.delay).map(describe),
    problems: config.problems,
    waiting: seen.waiting.map((alert) => openAlert(alert, config)),
  };
}

function describe({ name, type, delay, when, events }: ChannelConfig) {
  return { name, type, delay, when, events: (Object.keys(events) as Kind[]).filter((kind) => events[kind].enabled) };
}

function switchesLine({ on, paused, quiet_hours, agents }: Report): string {
  if (!agents.some((agent) => agent.on) && !on) return `Alerts are ${style.red("off")}. Switch them on with: beckon on`;
  const why = paused?.cause === "mute" ? "muted" : "held for quiet hours";
  if (paused) return `Alerts are ${style.yellow(why)} until ${clock(paused.until)}.`;
  const which = agents.every((agent) => agent.on) ? "" : " for some agents";
  return `Alerts are ${style.green("on")}${which}.${quiet_hours ? ` Quiet hours are ${quiet_hours}.` : ""}`;
}

function agentNote({ off_in_config, last_hook_at, trials }: Report["agents"][number]): string {
  return [
    last_hook_at ? `last heard from ${ago(last_hook_at)}` : style.dim("never heard from"),
    off_in_config && "switched off in the configuration",
    trials.length > 0 && style.yellow(`its last alert had ${trialNames(trials)} set`),
  ].filter(Boolean).join("; ");
}

function channelNote({ name, type, delay, when, events }: Report["channels"][number]): string {
  const alerts = events.filter((kind) => !isNotice(kind));
  const notices = events.filter(isNotice);
  return [
    `${name === type ? "" : `${type}, `}${delay ? `after ${span(delay)}` : "at once"}`,
    when === "away" && "only when you are away",
    alerts.length < ALERT_KINDS.length && (alerts.length > 0 ? `only ${alerts.join(", ")}` : "no alerts"),
    notices.length > 0 && `notices: ${notices.join(", ")}`,
  ].filter(Boolean).join("; ");
}

function trialNames(trials: TrialMode[]): string {
  return trials.map((trial) => `BECKON_${trial.toUpperCase()}`).join(" and ");
}
