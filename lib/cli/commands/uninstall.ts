import { homeOf } from "../../../install/agents.ts";
import { planUninstall } from "../../../install/changes.ts";
import { purge, purgeable } from "../../../install/purge.ts";
import { except, findRecords } from "../../../install/record.ts";
import { removalOf, uninstallFrom } from "../../../install/uninstall.ts";
import { programFolder } from "../../agents/kit/layout.ts";
import { agentName, findAgent } from "../../agents/registry.ts";
import type { Invocation } from "../kit/command.ts";
import { chosenFile, confirmed, printChanges, printDiffs, printWarning } from "../kit/install_output.ts";
import { print, style, tilde } from "../kit/output.ts";

/** Removes exactly what `install` added. */
export async function uninstall(invocation: Invocation): Promise<number> {
  const { args, flags, locations } = invocation;
  const agents = [...new Set(args)];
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
  const names = agents.map(agentName).join(", ");
  const also = doomed.length > 0 ? `, and delete ${doomed.join(", ")}` : "";
  if (!await confirmed(`Remove Beckon from ${names}${also}?`, invocation)) return 1;
  for (const [index, removal] of removals.entries()) {
    const inUse = await uninstallFrom(removal, locations.state);
    print(style.bold(agentName(removal.installation.agent)));
    printChanges(plans[index], "It has no entries of Beckon's.");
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
