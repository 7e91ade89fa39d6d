import type { Env } from "../../base/env.ts";
import type { Channel } from "../../channels/kit/channel.ts";
import { type Config, GENERAL, type Problem } from "../../model/config.ts";
import { channelsIn, readChannel, typeOf, writtenSettings } from "./channels.ts";
import type { Section } from "./document.ts";
import { variablesOf } from "./secrets.ts";
import { readSettings } from "./section.ts";
import { readDocument } from "./source.ts";

/** A channel as the file lists it, whether or not it is in use. */
export interface Listed {
  name: string;
  /** Absent if the file names none that exists. */
  type?: Channel;
  state: "on" | "off" | "broken";
  /** Why it is broken. */
  problem?: string;
  /** Its settings before `${NAME}` and the defaults. They hold credentials. */
  written: Section;
}

export function listChannels(root: Section, variables: Env): Listed[] {
  const general = readSettings(GENERAL, {}, "", () => {});
  return channelsIn(root).map(([name, raw]) => {
    const type = typeOf(name, raw);
    const problems: Problem[] = [];
    const usable = readChannel(name, raw, { events: {}, general, variables, problems });
    const problem = problems.find(({ scope }) => scope === "channel")?.text;
    const state = usable ? "on" : problem ? "broken" : "off";
    return { name, type, state, problem, written: type ? writtenSettings(type, raw) : {} };
  });
}

/** Every channel in the file that a configuration came from. */
export function listedIn({ path }: Config, env: Env): Listed[] {
  try {
    return path ? listChannels(readDocument(path, env).root, variablesOf(path)) : [];
  } catch {
    // The configuration's own problems say why the file cannot be read.
    return [];
  }
}
