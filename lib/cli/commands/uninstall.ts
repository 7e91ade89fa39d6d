import { homeOf, installedAgents } from "../../../install/installed_agents.ts";
import { checkWritable, planUninstall, UnwritableFile } from "../../../install/changes.ts";
import { purge, purgeable } from "../../../install/purge.ts";
import { except, findRecords } from "../../../install/record.ts";
import { removalOf, uninstallFrom } from "../../../install/uninstall.ts";
import { programFolder } from "../../agents/kit/layout.ts";
import { agentName, findAgent } from "../../agents/registry.ts";
import { chooseAgents } from "../kit/choose_agents.ts";
import { interactive, type Invocation, UsageError } from "../kit/command.ts";
import { chosenFile, confirmed, printChanges, printDiffs, printWarning } from "../kit/install_output.ts";
import { print, style, tilde } from "../kit/output.ts";

/** Removes exactly what `install` added. */
export async function uninstall(invocation: Invocation): Promise<number> {
  try {
    return await uninstallOrThrow(invocation);
  } catch (error) {
    if (!(error instanceof UnwritableFile)) throw error;
    throw new Error(`${error.message}. Take Beckon's entries out of it yourself, then run this again`);
  }
}

/** A script must name its agents, so that an empty variable does not remove them all. */
async function installedOnes({ flags, locations }: Invocation): Promise<string[]> {
  const installed = installedAgents(locations.state);
  if (installed.length === 0) throw new Error("Beckon is not installed into any agent");
  if (flags.has("yes") || !interactive()) throw new UsageError(`Name one or more of ${installed.join(", ")}`);
  return await chooseAgents("Remove Beckon from which agents?", installed, installed.length === 1 ? installed : []);
}

async function uninstallOrThrow(invocation: Invocation): Promise<number> {
  const { args, flags, locations } = invocation;
  const agents = args.length > 0 ? [...new Set(args)] : await installedOnes(invocation);
  if (agents.length === 0) return 1;
  const removals = agents.map((agent) => removalOf(agent, locations, chosenFile(agent, invocation)));
  const plans = removals.map(({ installation, originals }) => planUninstall(installation, originals));
  const leaving = removals.filter(({ staying }) => staying.length === 0).map(({ installation }) => installation);
  const remaining = except(findRecords(locations.state), leaving);
  const purged = flags.has("purge") && remaining.length === 0 ? leaving.map((each) => each.locations) : [];
  const doomed = [...new Set(purged.flatMap(purgeable))].map(tilde);
  if (flags.has("dry-run")) {
    printDiffs(plans.flat());
    const folders = leaving.map(({ agentHome }) => tilde(programFolder(agentHome)));
    for (const path of [...folders, ...doomed]) print(`Would delete ${path}`);
    return 0;
  }
  plans.flat().forEach(checkWritable);
  const names = agents.map(agentName).join(", ");
  const also = doomed.length > 0 ? `, and delete ${doomed.join(", ")}` : "";
  if (!await confirmed(`Remove Beckon from ${names}${also}?`, invocation)) return 1;
  for (const [index, removal] of removals.entries()) {
    const inUse = await uninstallFrom(removal, locations.state);
    print(style.bold(agentName(removal.installation.agent)));
    printChanges(plans[index], "It has no entries of Beckon's.");
    for (const { path, leftovers } of plans[index]) {
      for (const leftover of leftovers) {
        printWarning(`In "${path}", ${leftover}. It runs nothing now: remove it there.`);
      }
    }
    if (inUse) printWarning(`${tilde(inUse)} is still in use. Delete it later.`);
  }
  for (const { agent, agentHome } of remaining) {
    if (!agents.includes(agent) || agentHome === homeOf(agent)) continue;
    printWarning(`Beckon is also in "${agentHome}". To remove that, set ${findAgent(agent)!.home.variable} to it.`);
  }
  purged.forEach(purge);
  for (const path of doomed) print(`Deleted ${path}`);
  if (flags.has("purge") && remaining.length > 0) {
    const users = remaining.map(({ agent }) => agentName(agent)).join(", ");
    printWarning(`The configuration and the state stay, because Beckon is still installed for ${users}.`);
  }
  return 0;
}
