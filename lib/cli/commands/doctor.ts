import { findRecords, type InstallRecord } from "../../../install/record.ts";
import { AGENTS } from "../../agents/registry.ts";
import type { Locations } from "../../base/locations.ts";
import { loadConfig } from "../../config/read/load.ts";
import { fault, type Finding, warning } from "../../model/finding.ts";
import { snapshot } from "../../worker/snapshot.ts";
import type { Invocation } from "../kit/command.ts";
import { shorten } from "../kit/install_output.ts";
import { distinctLocations, isSamePlace, locationOptions } from "../kit/locations.ts";
import { print, printJson, style } from "../kit/output.ts";
import { offerToCopySecrets } from "../kit/secrets_offer.ts";
import { printWrapped } from "../kit/wrap.ts";
import { checkInstall, checkUnrecorded } from "./doctor/agents.ts";
import { checkChannels } from "./doctor/channels.ts";
import { checkSettings } from "./doctor/settings.ts";

interface Section {
  title: string;
  findings: Finding[];
}

/** Checks everything between the agents and the person, and names each fix. It sends nothing. */
export async function doctor({ flags, locations }: Invocation): Promise<number> {
  const records = findRecords(locations.state);
  // What counts is the files that the hooks were told to use.
  const used = records.length > 0 ? distinctLocations(records) : [locations];
  for (const each of flags.has("json") ? [] : used) await offerToCopySecrets(each, false);
  const [general, agents] = await Promise.all([
    Promise.all(used.map(generalSections)),
    agentSections(records, locations),
  ]);
  const sections = [...general.flat(), ...agents].filter(({ findings }) => findings.length > 0);
  const findings = sections.flatMap(({ title, findings }) => findings.map((finding) => ({ area: title, ...finding })));
  const [faults, warnings] = ["fault", "warning"].map((is) => findings.filter(({ level }) => level === is).length);
  if (flags.has("json")) printJson({ ok: faults === 0, findings });
  else {
    sections.forEach(printSection);
    const plural = (count: number): string => count === 1 ? "" : "s";
    print(`${faults || "No"} fault${plural(faults)}, ${warnings || "no"} warning${plural(warnings)}.`);
  }
  return faults > 0 ? 1 : 0;
}

async function generalSections(locations: Locations): Promise<Section[]> {
  const config = loadConfig(locations.config);
  return [
    { title: "Configuration", findings: checkSettings(config, locations) },
    { title: "Channels", findings: await checkChannels(config, locations.state) },
    { title: "Sessions", findings: snapshot(locations.state).blindSpots() },
  ];
}

async function agentSections(records: InstallRecord[], locations: Locations): Promise<Section[]> {
  const check = async (agent: string): Promise<Finding[]> => {
    const own = records.filter((record) => record.agent === agent);
    if (own.length === 0) return await checkUnrecorded(agent, locations);
    const checks = own.map(async (record) => [...await checkInstall(record), ...checkLocations(record, locations)]);
    return (await Promise.all(checks)).flat();
  };
  const found = await Promise.all(AGENTS.map(({ id }) => check(id)));
  const sections = AGENTS.map(({ name }, at): Section => ({ title: name, findings: found[at] }));
  const none = fault("Beckon is not installed into any agent.", "Run beckon install.");
  return [...sections, { title: "Agents", findings: found.flat().length === 0 ? [none] : [] }];
}

function checkLocations({ locations: theirs }: InstallRecord, ours: Locations): Finding[] {
  if (isSamePlace(theirs, ours)) return [];
  const options = locationOptions(theirs);
  return [warning("Its hooks use other files than this command, so status and setup miss them.", `Add ${options}.`)];
}

function printSection({ title, findings }: Section): void {
  const marks = { ok: style.green("✓"), warning: style.yellow("!"), fault: style.red("✗") };
  print(style.bold(title));
  for (const { level, text, fix } of findings) {
    printWrapped(shorten(text), `  ${marks[level]} `);
    if (fix) printWrapped(shorten(fix), `    ${style.dim("Fix:")} `);
  }
  print();
}
