import { AGENTS, homeOf, INSTALLERS, isPresent } from "../../../install/agents.ts";
import { isReal, planInstall } from "../../../install/changes.ts";
import { type Installed, installSites, stillInstalled } from "../../../install/install.ts";
import { launcherAdvice } from "../../../install/launcher.ts";
import { obstacles } from "../../../install/obstacles.ts";
import { discard } from "../../../install/place.ts";
import { expectedLayout, FROM_CHECKOUT, obtainProgram } from "../../../install/program.ts";
import { except, findRecords, readRecord } from "../../../install/record.ts";
import type { Layout, Site } from "../../agents/kit/installer.ts";
import { folderIn } from "../../agents/kit/layout.ts";
import { AGENT_NAMES, type AgentId } from "../../agents/registry.ts";
import { processEnv } from "../../base/env.ts";
import { locate, LOCATION_FLAGS, type Locations } from "../../base/locations.ts";
import { isOn, readSwitches, setSwitch } from "../../store/switches.ts";
import { interactive, type Invocation, UsageError } from "../kit/command.ts";
import {
  chosenFile,
  confirmed,
  printChanges,
  printDiffs,
  printStep,
  printWarning,
  shorten,
} from "../kit/install_output.ts";
import { isSamePlace, locationOptions } from "../kit/locations.ts";
import { plain, print, style, tilde } from "../kit/output.ts";
import { printWrapped } from "../kit/wrap.ts";

/** Installs into the named agents, and moves every other install to this version. */
export async function install(invocation: Invocation): Promise<number> {
  const { args, flags, locations } = invocation;
  const agents = args.length > 0 ? [...new Set(args as AgentId[])] : await chooseAgents(invocation);
  if (agents.length === 0) return 1;
  for (const [flag, agent] of [["legacy-notify", "codex"], ["no-sidecar", "reasonix"], ["sidecar", "reasonix"]]) {
    if (flags.has(flag) && !agents.includes(agent as AgentId)) throw new UsageError(`--${flag} is only for ${agent}`);
  }
  const records = findRecords(locations.state);
  // Compiling an install that is a bundle would change its entries, and Codex would stop trusting them.
  const mayCompile = !flags.has("no-compile") && records.every(({ layout }) => layout !== "bundle");
  const layout = expectedLayout(mayCompile);
  const named = await Promise.all(agents.map((agent) => siteOf(agent, layout, invocation)));
  const others = except(records, named).flatMap((record) => {
    try {
      return { ...stillInstalled(record), layout };
    } catch (error) {
      printWarning(`${AGENT_NAMES[record.agent]} stays at its version. ${(error as Error).message}`);
      return [];
    }
  });
  const sites = [...named, ...others];
  const changes = sites.flatMap(planInstall);
  if (flags.has("dry-run")) {
    printDiffs(changes);
    for (const { home } of named) print(`Would put Beckon in ${tilde(folderIn(home))}`);
    for (const { home } of others) print(`Would bring ${tilde(folderIn(home))} to the same version`);
    return 0;
  }
  const files = changes.filter(isReal).map(({ path }) => tilde(path));
  const question = `Install Beckon for ${agents.map((agent) => AGENT_NAMES[agent]).join(", ")}?`;
  if (!await confirmed(files.length > 0 ? `${question} This edits ${files.join(", ")}` : question, invocation)) {
    return 1;
  }
  // Before the hooks are there, so that none of them can raise an alert.
  if (flags.has("disabled")) { for (const site of named) setSwitch(site.locations, false, site.agent); }
  (await buildAndInstall(sites, mayCompile, locations.state)).forEach(report);
  const advice = launcherAdvice(named[0]);
  if (advice) printWrapped(shorten(advice));
  if (!isSamePlace(named[0].locations, locate())) {
    printWrapped(
      plain(`To reach the files of these hooks, add ${locationOptions(named[0].locations)} to each command.`),
    );
  }
  if (interactive() && !flags.has("yes")) await (await import("./setup.ts")).offerSetup(named[0].locations);
  else printWrapped("Next: beckon setup adds your phone, and beckon doctor checks the install.");
  return 0;
}

async function chooseAgents({ flags }: Invocation): Promise<AgentId[]> {
  const found = AGENTS.filter(isPresent);
  if (flags.has("yes") || flags.has("dry-run") || !interactive()) {
    if (found.length > 0) return found;
    throw new Error(`Cannot find an agent on this machine: name one of ${AGENTS.join(", ")}`);
  }
  const { multiselect } = await import("@clack/prompts");
  const chosen = await multiselect({
    message: "Which agents should call you back?",
    options: AGENTS.map((value) => ({ value, label: AGENT_NAMES[value], hint: tilde(homeOf(value)) })),
    initialValues: found,
  });
  return Array.isArray(chosen) ? chosen : [];
}

/** What was chosen at an earlier install holds until something else is asked for. */
async function siteOf(agent: AgentId, layout: Layout, invocation: Invocation): Promise<Site> {
  const { flags, locations } = invocation;
  const home = homeOf(agent);
  const file = chosenFile(agent, invocation) ?? INSTALLERS[agent].scopes(home, Deno.cwd()).user;
  const record = readRecord(agent, home);
  const earlier = record && stillInstalled(record);
  return {
    agent,
    home,
    layout,
    locations: earlier && !moves(earlier.locations, invocation) ? earlier.locations : locations,
    settings: [...new Set([...earlier?.settings ?? [], file])],
    agentVersion: await INSTALLERS[agent].version?.() ?? earlier?.agentVersion,
    legacyNotify: flags.has("legacy-notify") || (earlier?.legacyNotify ?? false),
    sidecar: flags.has("sidecar") || (!flags.has("no-sidecar") && (earlier?.sidecar ?? true)),
  };
}

/** Our own options and variables move an install. XDG's, which some people always set, move only a standard one. */
function moves(earlier: Locations, { values, locations }: Invocation): boolean {
  const without = (names: RegExp): Locations => locate({}, (name) => names.test(name) ? undefined : processEnv(name));
  const asked = LOCATION_FLAGS.some((name) => values[name]) || !isSamePlace(locations, without(/^(BECKON|CC_NOTIFY)_/));
  return asked || isSamePlace(earlier, without(/^(BECKON|CC_NOTIFY|XDG)_/));
}

async function buildAndInstall(sites: Site[], mayCompile: boolean, state: string): Promise<Installed[]> {
  const scratch = Deno.makeTempDirSync({ prefix: "beckon-build-" });
  try {
    if (mayCompile && FROM_CHECKOUT) print("Compiling, which downloads a runtime. --no-compile skips that.");
    const program = await obtainProgram(scratch, mayCompile);
    if (program.fallback) printWrapped(plain(`${program.fallback}. Installing Deno and the bundle instead.`));
    return await installSites(sites, program, state);
  } finally {
    discard(scratch);
  }
}

function report({ site, changes, upgraded }: Installed): void {
  const { agent, home, layout, locations } = site;
  print(style.bold(AGENT_NAMES[agent]));
  const what = layout === "bundle" ? "Deno and the bundle" : "the executable";
  if (upgraded) printStep(`Placed ${what} in ${tilde(folderIn(home))}`);
  printChanges(changes, "The entries are up to date.");
  if (changes.some(isReal)) printStep(INSTALLERS[agent].nextStep);
  if (!isOn(readSwitches(locations.state), agent)) printWarning(`Switched off, until you run beckon on ${agent}`);
  for (const { text, fix } of obstacles(site)) printWarning(`${text} ${fix}`);
}
