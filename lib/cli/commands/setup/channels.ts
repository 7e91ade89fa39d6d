// The channels in the file that the wizard edits.
import { type Env, processEnv } from "../../../base/env.ts";
import type { ConfigLocation } from "../../../base/locations.ts";
import type { Channel } from "../../../channels/kit/channel.ts";
import { CHANNELS } from "../../../channels/registry.ts";
import { type Draft, openDraft, rootOf, saveDraft } from "../../../config/edit/draft.ts";
import { setValue } from "../../../config/edit/edit.ts";
import { freeName } from "../../../config/import/merge.ts";
import type { Section } from "../../../config/read/document.ts";
import { listChannels, type Listed } from "../../../config/read/listed.ts";
import { interpret, standInFor } from "../../../config/read/load.ts";
import { variablesOf } from "../../../config/read/secrets.ts";
import type { Config } from "../../../model/config.ts";

/** A channel in the file, or a type that is not there yet. */
export type Choice = Omit<Listed, "state" | "type"> & { type: Channel; state: Listed["state"] | "new" };

/** What `${NAME}` stands for in a draft. */
export function variablesFor({ path, sources }: Draft): Env {
  return variablesOf(sources[0] ?? path);
}

/** The configuration that the edited file gives, even where a variable names another for Beckon to read. */
export function editedConfig(location: ConfigLocation): Config {
  const draft = openDraft(location);
  return interpret(rootOf(draft), variablesFor(draft), [], standInFor(processEnv));
}

/** Every channel in the file, and a new one of each other type. */
export function listChoices(location: ConfigLocation): Choice[] {
  const draft = openDraft(location);
  const listed = listChannels(rootOf(draft), variablesFor(draft));
  const names = listed.map(({ name }) => name);
  return CHANNELS.flatMap((type): Choice[] => {
    const own = listed.filter((channel) => channel.type === type).map((channel) => ({ ...channel, type }));
    // With no channel listed, one for banners is on without an entry.
    const state = listed.length === 0 && type.type === standInFor(processEnv) ? "on" : "new";
    return own.length > 0 ? own : [{ name: freeName(type.type, names), type, state, written: {} }];
  });
}

/** Saves changes to one channel. It reads the file afresh, since that may have been edited while a prompt waited. */
export function saveChannel({ name, type }: Choice, changes: Section, location: ConfigLocation): void {
  if (Object.keys(changes).length === 0) return;
  const draft = openDraft(location);
  const names = listChannels(rootOf(draft), variablesFor(draft)).map(({ name }) => name);
  const set = (path: string[], value: unknown): string =>
    draft.text = setValue(draft.text, ["channels", ...path], value);
  // Banners were on because no channel was listed, and must not go off because one now is.
  const standIn = standInFor(processEnv);
  if (names.length === 0 && name !== standIn) set([standIn], { enabled: true });
  if (!names.includes(name)) set([name], { ...(name !== type.type && { type: type.type }), ...changes });
  else for (const [key, value] of Object.entries(changes)) set([name, key], value);
  saveDraft(draft);
}
