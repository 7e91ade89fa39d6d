// What `doctor` checks for one agent.
import { existsSync, globSync, statSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../../../deno.json" with { type: "json" };
import { INSTALLERS, ownFiles, userFile } from "../../../../install/agents.ts";
import { homeOf } from "../../../../install/installed_agents.ts";
import { isReal, planInstall, planUninstall } from "../../../../install/changes.ts";
import { enabledPlugins, obstacles } from "../../../../install/obstacles.ts";
import { checkStarts } from "../../../../install/program.ts";
import type { InstallRecord } from "../../../../install/record.ts";
import { removalOf } from "../../../../install/uninstall.ts";
import { programFolder } from "../../../agents/kit/layout.ts";
import { agentName } from "../../../agents/registry.ts";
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

const reinstall = (agent: string): string => `Run beckon install ${agent}, from a checkout or a release.`;

/** Checks a direct install, from the entries to the last event. */
export async function checkInstall(record: InstallRecord): Promise<Finding[]> {
  const { agent, agentHome, settingsFiles, changedAt } = record;
  const entries = await checkEntries(record);
  const found = [...entries, await checkProgram(record), ...obstacles(record)];
  // The agent loads none of our hooks if any of that is wrong, so asking it would only repeat that.
  const isSound = found.every(({ level }) => level !== "fault");
  const trust = isSound && await INSTALLERS[agent].checkLoaded?.(agentHome, "direct") || [];
  const everywhere = settingsFiles.includes(userFile(agent, agentHome));
  const all = [...found, ...trust, ...checkActivity(record, everywhere ? changedAt : Infinity, trust)];
  return all.filter(({ text }, at) => all.findIndex((other) => other.text === text) === at);
}

/** Checks an agent that has no record. Nothing comes back unless it has our plugin, or what is left of an install. */
export async function checkUnrecorded(agent: string, locations: Locations): Promise<Finding[]> {
  const agentHome = homeOf(agent);
  if (hasEntries(agent, locations)) {
    const text = `Its hooks are there, but Beckon's files in "${programFolder(agentHome)}" are gone or damaged.`;
    return [fault(text, `${reinstall(agent)} Or run beckon uninstall ${agent}.`)];
  }
  if (!enabledPlugins(agent, agentHome).includes("beckon")) return [];
  const fix = `Install Deno, or replace the plugin with beckon install ${agent}.`;
  const trust = await INSTALLERS[agent].checkLoaded?.(agentHome, "plugin") ?? [];
  return [
    which("deno") ? ok("Installed as a plugin.") : fault("The plugin runs deno, which is not on PATH.", fix),
    ...trust,
    ...checkActivity({ agent, agentHome, locations }, Infinity, trust),
  ];
}

function hasEntries(agent: string, locations: Locations): boolean {
  try {
    return planUninstall(removalOf(agent, locations).installation, {}).some(({ hadOurs }) => hadOurs);
  } catch {
    // A broken file of an agent that Beckon was not installed into is not Beckon's to report.
    return false;
  }
}

async function checkEntries(record: InstallRecord): Promise<Finding[]> {
  const { agent, settingsFiles } = record;
  const again = `Run beckon install ${agent}`;
  const installation = { ...record, agentVersion: await INSTALLERS[agent].version?.() ?? record.agentVersion };
  if (settingsFiles.length === 0) return [fault("Beckon's entries are gone.", `${again}.`)];
  try {
    const findings = planInstall(installation).map((change) => {
      const own = settingsFiles.includes(change.path) && change.path !== userFile(agent, record.agentHome);
      const fix = `${again}${own ? ` --settings "${change.path}"` : ""}.`;
      if (!change.hadOurs) return (own ? warning : fault)(`Beckon's entries are gone from "${change.path}".`, fix);
      if (!isReal(change)) return ok(`The entries in "${change.path}" are up to date.`);
      const text = `The entries in "${change.path}" are incomplete or out of date.`;
      return warning(text, [fix, ...change.warnings].join(" "));
    });
    const ours = Object.entries(ownFiles(installation)).map(([path, text]) => ({
      path,
      text,
      found: readIfThere(path),
    }));
    // An earlier Beckon's entries name other files, so only a file that is missing from a current install is a fault.
    const stale = ours.find(({ text, found }) => found !== undefined && found !== text);
    if (stale) return [...findings, warning(`"${stale.path}" is out of date.`, `${again}.`)];
    const lost = findings.every(({ level }) => level === "ok") ? ours.filter(({ found }) => found === undefined) : [];
    return [...findings, ...lost.map(({ path }) => fault(`"${path}" is gone.`, `${again}.`))];
  } catch (error) {
    return [fault(`${(error as Error).message}.`, "Mend that, then run beckon doctor again.")];
  }
}

async function checkProgram({ agent, agentHome, files, layout }: InstallRecord): Promise<Finding> {
  const folder = programFolder(agentHome);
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

/** `since` is when the hooks were put where every new session must run them. `trust` is what the agent says. */
function checkActivity(
  where: Pick<InstallRecord, "agent" | "agentHome" | "locations">,
  since: number,
  trust: Finding[],
): Finding[] {
  const { agent, agentHome, locations } = where;
  const name = agentName(agent);
  const { nextStep, restartStep = `restart ${name}`, sessions } = INSTALLERS[agent];
  const seen = snapshot(locations.state).agents[agent];
  const last = seen ? `Its hook last ran ${ago(seen.at)}` : "Its hook has never run";
  const started = since === Infinity || !sessions ? 0 : latestBirth(agentHome, sessions);
  const isMissed = started > since && started > (seen?.at ?? 0) + SESSION_LAG;
  const text = isMissed ? `${last}, but ${name} began a session ${ago(started)} without it.` : `${last}.`;
  const isTrusted = trust.length > 0 && trust.every(({ level }) => level === "ok");
  const fix = isTrusted ? `Run a turn in a new session of ${name}.` : `${nextStep} Then run a turn.`;
  const findings = [seen && !isMissed ? ok(text) : warning(text, fix)];
  if (!isOn(readSwitches(locations.state), agent)) {
    findings.push(fault(`${name} is switched off.`, `Run beckon on ${agent}.`));
  }
  if (loadConfig(locations.config).agents[agent]?.enabled === false) {
    findings.push(fault(`The configuration disables ${name}.`, `Remove "enabled": false from agents.${agent}.`));
  }
  return [...findings, ...checkTrials(seen?.trials ?? [], "in its latest session", `, then ${restartStep}`)];
}

/** When the newest of these files was made. Writes prove nothing: an idle session's file grows too. */
function latestBirth(agentHome: string, pattern: string): number {
  const born = (path: string): number => statSync(join(agentHome, path), { throwIfNoEntry: false })?.birthtimeMs ?? 0;
  return globSync(pattern, { cwd: agentHome }).reduce((latest, path) => Math.max(latest, born(path)), 0);
}
