import { AGENTS } from "../agents/registry.ts";
import { type Env, processEnv } from "../base/env.ts";
import type { Locations } from "../base/locations.ts";
import { linuxProcess } from "../base/process.ts";
import { sessionVariables } from "../model/environment.ts";
import { type Place, PLACE_VARIABLES, type Variables } from "../model/place.ts";
import type { Origin, TrialMode } from "../model/signal.ts";

const TRIALS: TrialMode[] = ["dry_run", "no_sound", "no_push"];

/** The staged trials that an environment asks for. */
export function trialsOf(env: Env = processEnv): TrialMode[] {
  const isSet = (name: string): boolean => !["0", "false", "no", "off"].includes(env(name)?.toLowerCase() ?? "0");
  return TRIALS.filter((trial) => isSet(`BECKON_${trial.toUpperCase()}`) || isSet(`AI_NOTIFY_${trial.toUpperCase()}`));
}

/** Where the process `pid` runs, going by an environment that it passed on. */
export function placeOf(pid: number, env: Env = processEnv): Place {
  // Elsewhere it would take a program, which the hook cannot afford.
  const process = Deno.build.os === "linux" ? linuxProcess(pid) : undefined;
  const variables: Variables = sessionVariables(env, AGENTS.map(({ home }) => home.variable));
  for (const name of PLACE_VARIABLES) variables[name] = env(name);
  return { pid, tty: process?.tty, leader: process?.tty ? process.leader : undefined, env: variables };
}

/** What the worker needs to know about the session that this process belongs to. */
export function originOf(
  { folder, model }: Pick<Origin, "folder" | "model">,
  { config }: Locations,
  pid: number,
  env: Env = processEnv,
): Origin {
  return { folder, model, place: placeOf(pid, env), trials: trialsOf(env), config };
}
