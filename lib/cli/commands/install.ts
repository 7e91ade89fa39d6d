import manifest from "../../../deno.json" with { type: "json" };
import { INSTALLERS, isPresent, userFile } from "../../../install/agents.ts";
import { homeOf } from "../../../install/installed_agents.ts";
import { checkWritable, isReal, planInstall, UnwritableFile } from "../../../install/changes.ts";
import { installAll, type Installed, stillInstalled } from "../../../install/install.ts";
import { updateBeckonCommand } from "../../../install/beckon_command.ts";
import { obstacles } from "../../../install/obstacles.ts";
import { discard } from "../../../install/place.ts";
import { expectedLayout, obtainProgram } from "../../../install/program.ts";
import { except, findRecords, listHomes, readRecord } from "../../../install/record.ts";
import { setRootsFilesAside } from "../../../install/roots_files.ts";
import { allOrNothing } from "../../../install/undo.ts";
import type { Installation, Layout } from "../../agents/kit/installer.ts";
import { programFolder } from "../../agents/kit/layout.ts";
import { agentName, AGENTS, findAgent } from "../../agents/registry.ts";
import { processEnv } from "../../base/env.ts";
import { locate, LOCATION_FLAGS, type Locations } from "../../base/locations.ts";
import { isOn, readSwitches, setSwitch } from "../../store/switches.ts";
import { chooseAgents } from "../kit/choose_agents.ts";
import { interactive, type Invocation, UsageError } from "../kit/command.ts";
import { chosenFile, confirmed, printChanges, printDiffs, printStep, printWarning } from "../kit/install_output.ts";
import { distinctLocations, isSamePlace, locationOptions } from "../kit/locations.ts";
import { print, style, tilde } from "../kit/output.ts";
import { withProgress } from "../kit/progress.ts";
import { offerToCopySecrets } from "../kit/secrets_offer.ts";

/** Installs into the named agents, and moves every other install to this version. */
export async function install(invocation: Invocation): Promise<number> {
  try {
    return await installOrThrow(invocation);
  } catch (error) {
    if (!(error instanceof UnwritableFile)) throw error;
    print(error.change.edit.add("").trimEnd());
    throw new Error(
      `${error.message}. Nothing was installed. Add the entries above to it yourself, then run this again`,
    );
  }
}

async function installOrThrow(invocation: Invocation): Promise<number> {
  const { args, flags, locations } = invocation;
  const agents = args.length > 0 ? [...new Set(args)] : await foundAgents(invocation);
  if (agents.length === 0) return 1;
  for (const flag of flags) {
    const owners = AGENTS.filter(({ installFlags }) => installFlags?.[flag]).map(({ id }) => id);
    const isMisplaced = owners.length > 0 && !owners.some((id) => agents.includes(id));
    if (isMisplaced) throw new UsageError(`--${flag} is only for ${owners.join(", ")}`);
  }
  const records = findRecords(locations.state);
  // A bundle stays one, as it was chosen or could not be compiled. On Windows the entries name the layout too.
  const mayCompile = !flags.has("no-compile") && records.every(({ layout }) => layout !== "bundle");
  const layout = expectedLayout(mayCompile);
  const named = await Promise.all(agents.map((agent) => installationOf(agent, layout, invocation)));
  const others = except(records, named).flatMap((record) => {
    try {
      const installation = { ...stillInstalled(record), layout };
      planInstall(installation).forEach(checkWritable);
      return installation;
    } catch (error) {
      printWarning(`${agentName(record.agent)} stays at its version. ${(error as Error).message}`);
      return [];
    }
  });
  const installations = [...named, ...others];
  const changes = installations.flatMap(planInstall);
  if (flags.has("dry-run")) {
    printDiffs(changes);
    for (const { agentHome } of named) print(`Would put Beckon in ${tilde(programFolder(agentHome))}`);
    for (const { agentHome } of others) print(`Would bring ${tilde(programFolder(agentHome))} to the same version`);
    return 0;
  }
  changes.forEach(checkWritable);
  const files = changes.filter(isReal).map(({ path }) => tilde(path));
  const edits = files.length > 0 ? ` This edits ${files.join(", ")}` : "";
  if (!await confirmed(`Install Beckon for ${agents.map(agentName).join(", ")}?${edits}`, invocation)) return 1;
  for (const each of distinctLocations(installations)) await offerToCopySecrets(each, flags.has("yes"));
  // Before the hooks are there, so that none of them can raise an alert.
  if (flags.has("disabled")) named.forEach(({ agent, locations }) => setSwitch(locations, false, agent));
  (await buildAndInstall(installations, mayCompile, locations.state)).forEach(report);
  if (!isSamePlace(named[0].locations, locate())) {
    printStep(`To reach the files of these hooks, add ${locationOptions(named[0].locations)} to each command.`, "");
  }
  await (await import("./first_install.ts")).finishInstall(named, { first: records.length === 0, flags });
  return 0;
}

/** The agents on this machine, among which a person may choose. */
async function foundAgents({ flags }: Invocation): Promise<string[]> {
  const all = AGENTS.map(({ id }) => id);
  const found = all.filter(isPresent);
  if (flags.has("yes") || flags.has("dry-run") || !interactive()) {
    if (found.length > 0) return found;
    throw new Error(`Cannot find an agent on this machine: name one of ${all.join(", ")}`);
  }
  return await chooseAgents("Which agents should call you back?", found.length > 0 ? found : all, found);
}

/** What was chosen at an earlier install holds until something else is asked for. */
async function installationOf(agent: string, layout: Layout, invocation: Invocation): Promise<Installation> {
  const { flags, locations } = invocation;
  const agentHome = homeOf(agent);
  const file = chosenFile(agent, invocation) ?? userFile(agent, agentHome);
  const record = readRecord(agent, agentHome);
  const earlier = record && stillInstalled(record);
  const chosen = Object.keys(findAgent(agent)!.installFlags ?? {}).filter((flag) => flags.has(flag))
    .map((flag) => [flag.replace(/^no-/, ""), !flag.startsWith("no-")]);
  return {
    agent,
    agentHome,
    layout,
    locations: earlier && !moves(earlier.locations, invocation) ? earlier.locations : locations,
    settingsFiles: [...new Set([...earlier?.settingsFiles ?? [], file])],
    agentVersion: await INSTALLERS[agent].version?.() ?? earlier?.agentVersion,
    options: { ...earlier?.options, ...Object.fromEntries(chosen) },
  };
}

/** Our own options and variables move an install. XDG's, which some people always set, move only a standard one. */
function moves(earlier: Locations, { values, locations }: Invocation): boolean {
  const without = (names: RegExp): Locations => locate({}, (name) => names.test(name) ? undefined : processEnv(name));
  const asked = LOCATION_FLAGS.some((name) => values[name]) || !isSamePlace(locations, without(/^(BECKON|CC_NOTIFY)_/));
  return asked || isSamePlace(earlier, without(/^(BECKON|CC_NOTIFY|XDG)_/));
}

async function buildAndInstall(wanted: Installation[], mayCompile: boolean, stateFolder: string): Promise<Installed[]> {
  const installed = await allOrNothing(async (undo) => {
    const scratch = Deno.makeTempDirSync({ prefix: "beckon-build-" });
    undo.defer(() => discard(scratch));
    const program = await obtainProgram(scratch, mayCompile, withProgress);
    program.warnings.forEach(printWarning);
    const installed = await withProgress("Copying Beckon", () => installAll(wanted, program, undo));
    discard(scratch);
    return installed;
  });
  for (const { state } of distinctLocations(wanted)) setRootsFilesAside(state);
  listHomes(stateFolder);
  updateBeckonCommand(findRecords(stateFolder));
  return installed;
}

function report({ installation, changes, upgraded, earlierVersion }: Installed): void {
  const { agent, agentHome, layout, locations } = installation;
  print(style.bold(agentName(agent)));
  const what = layout === "bundle" ? "Deno and the bundle" : "the executable";
  const { version } = manifest;
  const done = (earlierVersion ?? version) === version
    ? `Placed ${version}`
    : `Upgraded from ${earlierVersion} to ${version}`;
  if (upgraded) printStep(`${done}, as ${what} in ${tilde(programFolder(agentHome))}`);
  printChanges(changes, "The entries are up to date.");
  if (changes.some(isReal)) printStep(INSTALLERS[agent].nextStep);
  if (!isOn(readSwitches(locations.state), agent)) printWarning(`Switched off, until you run beckon on ${agent}`);
  for (const { text, fix } of obstacles(installation)) printWarning(`${text} ${fix}`);
}
