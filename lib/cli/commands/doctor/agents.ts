// What `doctor` checks for one agent.
import { existsSync, globSync, statSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../../../deno.json" with { type: "json" };
import { homeOf, INSTALLERS } from "../../../../install/agents.ts";
import { isReal, planInstall, planUninstall } from "../../../../install/changes.ts";
import { obstacles } from "../../../../install/obstacles.ts";
import { enabledPlugins } from "../../../../install/plugins.ts";
import { checkStarts } from "../../../../install/program.ts";
import type { InstallRecord } from "../../../../install/record.ts";
import { removalOf } from "../../../../install/uninstall.ts";
import { isOurLine } from "../../../agents/codex/installer.ts";
import { listHooks } from "../../../agents/codex/trust.ts";
import { folderIn } from "../../../agents/kit/layout.ts";
import { AGENT_NAMES, type AgentId } from "../../../agents/registry.ts";
import { readIfThere } from "../../../base/files.ts";
import type { Locations } from "../../../base/locations.ts";
import { which } from "../../../base/which.ts";
import { loadConfig } from "../../../config/read/load.ts";
import { fault, type Finding, ok, warning } from "../../../model/finding.ts";
import { isOn, readSwitches } from "../../../store/switches.ts";
import { snapshot } from "../../../worker/snapshot.ts";
import { ago } from "../../kit/phrases.ts";
import { checkTrials } from "./settings.ts";

/** A session's file can be made this long after the hooks that open the session. */
const SESSION_LAG = 60_000;

const reinstall = (agent: AgentId): string => `Run beckon install ${agent}, from a checkout or a release.`;

/** Checks a direct install, from the entries to the last event. */
export async function checkInstall(record: InstallRecord): Promise<Finding[]> {
  const { agent, home, locations, settings, changedAt } = record;
  const entries = await checkEntries(record);
  const found = [...entries, await checkProgram(record), ...obstacles(record)];
  // Codex lists none of ours if any of that is wrong, which would only repeat it.
  const trust = agent === "codex" && found.every(({ level }) => level !== "fault")
    ? await checkTrust(home, settings)
    : [];
  const everywhere = settings.includes(INSTALLERS[agent].scopes(home, Deno.cwd()).user);
  const all = [...found, ...trust, ...checkActivity(agent, home, locations, everywhere ? changedAt : Infinity)];
  return all.filter(({ text }, at) => all.findIndex((other) => other.text === text) === at);
}

/** Checks an agent that has no record. Nothing comes back unless it has our plugin, or what is left of an install. */
export async function checkUnrecorded(agent: AgentId, locations: Locations): Promise<Finding[]> {
  const home = homeOf(agent);
  if (hasEntries(agent, locations)) {
    const text = `Its hooks are there, but Beckon's files in "${folderIn(home)}" are gone.`;
    return [fault(text, `${reinstall(agent)} Or run beckon uninstall ${agent}.`)];
  }
  if (!enabledPlugins(agent, home).includes("beckon")) return [];
  return [
    which("deno") ? ok("Installed as a plugin.") : fault(
      "The plugin runs deno, which is not on PATH.",
      `Install Deno, or replace the plugin with beckon install ${agent}.`,
    ),
    ...(agent === "codex" ? await checkTrust(home) : []),
    ...checkActivity(agent, home, locations, Infinity),
  ];
}

function hasEntries(agent: AgentId, locations: Locations): boolean {
  try {
    return planUninstall(removalOf(agent, locations).site, {}).some(({ hadOurs }) => hadOurs);
  } catch {
    // A broken file of an agent that Beckon was not installed into is not Beckon's to report.
    return false;
  }
}

async function checkEntries(record: InstallRecord): Promise<Finding[]> {
  const { agent, settings } = record;
  const again = `Run beckon install ${agent}`;
  const { version, ownFiles, scopes } = INSTALLERS[agent];
  const site = { ...record, agentVersion: await version?.() ?? record.agentVersion };
  const lost = Object.keys(ownFiles?.(site) ?? {}).filter((path) => !readIfThere(path))
    .map((path) => fault(`"${path}" is gone.`, `${again}.`));
  if (settings.length === 0) return [fault("Beckon's entries are gone.", `${again}.`)];
  try {
    const findings = planInstall(site).map((change) => {
      const own = settings.includes(change.path) && change.path !== scopes(site.home, Deno.cwd()).user;
      const fix = `${again}${own ? ` --settings "${change.path}"` : ""}.`;
      if (!change.hadOurs) return (own ? warning : fault)(`Beckon's entries are gone from "${change.path}".`, fix);
      if (isReal(change)) return warning(`The entries in "${change.path}" are incomplete or out of date.`, fix);
      return ok(`The entries in "${change.path}" are up to date.`);
    });
    return [...findings, ...lost];
  } catch (error) {
    return [fault(`${(error as Error).message}.`, "Mend that, then run beckon doctor again.")];
  }
}

async function checkProgram({ agent, home, files, layout }: InstallRecord): Promise<Finding> {
  const folder = folderIn(home);
  const missing = files.find((name) => !existsSync(join(folder, name)));
  if (missing) return fault(`"${join(folder, missing)}" has been deleted.`, reinstall(agent));
  try {
    const version = await checkStarts(folder, layout);
    if (version === manifest.version) return ok(`Beckon ${version} in "${folder}" starts.`);
    return warning(`It has Beckon ${version}, and this is ${manifest.version}.`, `Run beckon install ${agent}.`);
  } catch (error) {
    return fault(`${(error as Error).message}.`, reinstall(agent));
  }
}

/** Checks the hooks in `files`, or with none those of the plugin. */
async function checkTrust(home: string, files?: string[]): Promise<Finding[]> {
  const review = "Start Codex, type /hooks, and trust and enable Beckon's hooks.";
  try {
    const program = which("codex");
    if (!program) throw new Error("codex is not on PATH");
    const { hooks, warnings } = await listHooks(program, home, !files);
    const ours = hooks.filter(({ command, pluginId }) =>
      files ? !pluginId && (isOurLine(command) || / --encoded [\w-]+$/.test(command)) : pluginId?.startsWith("beckon@")
    );
    const skipped = ours.filter(({ enabled, trustStatus }) =>
      !enabled || !["trusted", "managed"].includes(trustStatus)
    );
    if (skipped.length > 0) {
      return [fault(`Codex skips ${skipped.length} of our ${ours.length} hooks as untrusted or disabled.`, review)];
    }
    if (ours.length > 0) return [ok(`Codex trusts all ${ours.length} hooks.`)];
    if (warnings.length > 0) return [fault(`Codex loads none of our hooks: ${warnings[0]}.`, "Mend what it names.")];
    return [warning("Codex loads none of our hooks in this folder.", "Run doctor in the project that has them.")];
  } catch (error) {
    return [warning(`Cannot ask Codex whether it trusts the hooks: ${(error as Error).message}.`, review)];
  }
}

/** `since` is when the hooks were put where every new session must run them. */
function checkActivity(agent: AgentId, home: string, locations: Locations, since: number): Finding[] {
  const name = AGENT_NAMES[agent];
  const { nextStep, sessions } = INSTALLERS[agent];
  const seen = snapshot(locations.state).agents[agent];
  const last = seen ? `Its hook last ran ${ago(seen.at)}` : "Its hook has never run";
  const started = since === Infinity ? 0 : latestBirth(home, sessions);
  const findings = [
    started > since && started > (seen?.at ?? 0) + SESSION_LAG
      ? warning(`${last}, but ${name} began a session ${ago(started)} without it.`, `${nextStep} Then run a turn.`)
      : seen
      ? ok(`${last}.`)
      : warning(`${last}.`, `${nextStep} Then run a turn.`),
  ];
  if (!isOn(readSwitches(locations.state), agent)) {
    findings.push(fault(`${name} is switched off.`, `Run beckon on ${agent}.`));
  }
  if (loadConfig(locations.config).agents[agent]?.enabled === false) {
    findings.push(fault(`The configuration disables ${name}.`, `Remove "enabled": false from agents.${agent}.`));
  }
  const restart = agent === "codex" ? ", then run codex app-server daemon stop" : `, then restart ${name}`;
  return [...findings, ...checkTrials(seen?.trials ?? [], "in its latest session", restart)];
}

/** When the newest of these files was made. Writes prove nothing: an idle session's file grows too. */
function latestBirth(home: string, pattern: string): number {
  const born = (path: string): number => statSync(join(home, path), { throwIfNoEntry: false })?.birthtimeMs ?? 0;
  return globSync(pattern, { cwd: home }).reduce((latest, path) => Math.max(latest, born(path)), 0);
}
