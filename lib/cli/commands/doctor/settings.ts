import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { processEnv } from "../../../base/env.ts";
import { type Locations, ownConfigFile } from "../../../base/locations.ts";
import { certificateTrouble } from "../../../channels/transport/certificates.ts";
import { secretsFile } from "../../../config/read/secrets.ts";
import { trialsOf } from "../../../hook/origin.ts";
import type { Config } from "../../../model/config.ts";
import { fault, type Finding, ok, warning } from "../../../model/finding.ts";
import { ANY, type TrialMode } from "../../../model/signal.ts";
import { pauseAt } from "../../../policy/pause.ts";
import { isOn, readSwitches } from "../../../store/switches.ts";
import { clock } from "../../../base/local_time.ts";

const TRIALS: Record<TrialMode, string> = {
  dry_run: "nothing is sent",
  no_sound: "no sound is made",
  no_push: "nothing leaves this machine",
};

/** Says what the staged trials hold back. `where` completes "… is set". */
export function checkTrials(trials: TrialMode[], where: string, then = ""): Finding[] {
  return trials.map((trial) => {
    const name = trial.toUpperCase();
    return warning(`BECKON_${name} is set ${where}, so ${TRIALS[trial]}.`, `Unset it and AI_NOTIFY_${name}${then}.`);
  });
}

/** Checks the configuration, the state folder, and whatever holds all alerts back. */
export function checkSettings(config: Config, locations: Locations): Finding[] {
  return [
    ...checkFile(config, locations),
    ...checkState(locations.state),
    ...checkCertificates(),
    ...checkPauses(config, locations.state),
    ...checkTrials(trialsOf(), "in this shell"),
  ];
}

function checkFile({ path, problems, channels }: Config, locations: Locations): Finding[] {
  const fix = `${path ? `Edit "${path}"` : "Do that"}, then run beckon config check.`;
  const findings = problems.map(({ scope, text }) => (scope === "setting" ? warning : fault)(`${text}.`, fix));
  if (path === undefined) {
    const text = `There is no configuration, so alerts go to the ${channels[0].type} only.`;
    return [...findings, warning(text, "Run beckon setup to add a phone.")];
  }
  if (findings.length === 0) findings.push(ok(`"${path}" is valid.`));
  if (channels.length === 0) findings.push(fault("Every channel is disabled.", "Run beckon setup to switch one on."));
  if (path !== ownConfigFile(locations.config)) {
    findings.push(warning("That file is another notifier's, and goes if you remove it.", "Run beckon import."));
  }
  for (const file of Deno.build.os === "windows" ? [] : [path, secretsFile(path)]) {
    const isOpen = (each: string, bits: number): boolean => (statSync(each).mode & bits) !== 0;
    if (existsSync(file) && isOpen(file, 0o004) && isOpen(dirname(file), 0o001)) {
      findings.push(warning(`Other users can read "${file}".`, "Run chmod 600 on it."));
    }
  }
  return findings;
}

function checkCertificates(): Finding[] {
  const trouble = certificateTrouble(processEnv);
  return trouble ? [warning(`${trouble}.`, "Correct that variable, or unset it.")] : [];
}

function checkState(stateFolder: string): Finding[] {
  let nearest = stateFolder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  try {
    if (!statSync(nearest).isDirectory()) throw new Error(`"${nearest}" is not a folder`);
    accessSync(nearest, constants.W_OK);
    return [];
  } catch (error) {
    const text = `Hooks cannot write their state in "${stateFolder}": ${(error as Error).message}.`;
    return [fault(text, "Make it a folder of yours, or install again with --state-dir.")];
  }
}

function checkPauses(config: Config, stateFolder: string): Finding[] {
  const switches = readSwitches(stateFolder);
  const findings: Finding[] = [];
  if (!isOn(switches, ANY) && !Object.values(switches.on).includes(true)) {
    findings.push(fault("Beckon is switched off.", "Run beckon on."));
  }
  const pause = pauseAt(Date.now(), switches.mutedUntil, config);
  if (pause) {
    const fix = pause.reason === "muted" ? "Run beckon mute off." : "Change quiet_hours if that is wrong.";
    findings.push(warning(`Nothing is sent until ${clock(pause.until)}: ${pause.reason}.`, fix));
  }
  return findings;
}
