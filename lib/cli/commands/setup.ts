import { cancel, confirm, intro, log, outro, select } from "@clack/prompts";
import { type Env, processEnv } from "../../base/env.ts";
import type { Locations } from "../../base/locations.ts";
import { span } from "../../base/span.ts";
import type { Channel } from "../../channels/kit/channel.ts";
import { CHANNELS, findChannel } from "../../channels/registry.ts";
import { type Draft, openDraft, rootOf, saveDraft, writableFile } from "../../config/edit/draft.ts";
import { setValue } from "../../config/edit/edit.ts";
import { freeName } from "../../config/import/merge.ts";
import { exists, findImports } from "../../config/predecessors/discover.ts";
import type { Section } from "../../config/read/document.ts";
import { listChannels, type Listed } from "../../config/read/listed.ts";
import { interpret, loadConfig } from "../../config/read/load.ts";
import { variablesOf } from "../../config/read/secrets.ts";
import { interactive, type Invocation } from "../kit/command.ts";
import { plain, tilde } from "../kit/output.ts";
import { overrideNote } from "./config.ts";
import { importInto } from "./import.ts";
import { answer, askSettings, Cancelled } from "./setup/ask.ts";
import { showSubscription } from "./setup/ntfy.ts";
import { answerOf, sendTest } from "./test_channels.ts";

/** A line of the menu: a channel in the file, or a type that is not there yet. */
type Choice = Omit<Listed, "state" | "type"> & { type: Channel; state: Listed["state"] | "new" };

/** `beckon setup`. */
export async function setup({ locations }: Pick<Invocation, "locations">): Promise<number> {
  const path = writableFile(locations.config);
  if (!interactive()) throw new Error(`setup needs a terminal. Without one, edit ${tilde(path)}, or use beckon import`);
  // A file that cannot be edited is refused before anything is typed.
  openDraft(locations.config);
  intro(`Beckon setup: ${tilde(path)}`);
  try {
    if (!exists(path)) await offerImport(locations);
    for (let choice; (choice = await pick(openDraft(locations.config)));) await visit(choice, locations);
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    cancel("Stopped. What was saved before is kept, and nothing else was changed.");
    return 130;
  }
  for (const { text } of exists(path) ? overrideNote(locations.config, path) : []) log.warn(text);
  outro("Done. See what is set with: beckon status");
  return 0;
}

/** Offers the wizard after an install, unless alerts can already leave this machine. */
export async function offerSetup(locations: Locations): Promise<void> {
  const { channels, problems } = loadConfig(locations.config);
  if (problems.some(({ scope }) => scope === "file") || channels.some(({ type }) => !findChannel(type)!.local)) return;
  if (await confirm({ message: "Alerts reach only this machine so far. Add your phone now?" }) !== true) return;
  await setup({ locations });
}

async function offerImport({ config }: Locations): Promise<void> {
  const files = findImports();
  if (files.length === 0) return;
  log.info(["Found the settings of another notifier:", ...files.map(tilde)].join("\n"));
  if (!await answer(confirm({ message: "Take them over? The originals are not changed" }))) return;
  const draft = openDraft(config);
  for (const result of files.map((file) => importInto(draft, file))) {
    if ("error" in result) log.warn(`Cannot import ${tilde(result.file)}: ${plain(result.error)}`);
  }
  if (draft.text) saveDraft(draft);
}

function variablesFor({ path, sources }: Draft): Env {
  return variablesOf(sources[0] ?? path, processEnv);
}

async function pick(draft: Draft): Promise<Choice | undefined> {
  const root = rootOf(draft);
  const inUse = interpret(root, variablesFor(draft)).channels;
  const listed = listChannels(root, variablesFor(draft));
  const names = listed.map(({ name }) => name);
  const choices = CHANNELS.flatMap((type): Choice[] => {
    const own = listed.filter((channel) => channel.type === type).map((channel) => ({ ...channel, type }));
    // With no channel listed, the desktop is on without an entry.
    const state = listed.length === 0 && type.type === "desktop" ? "on" : "new";
    return own.length > 0 ? own : [{ name: freeName(type.type, names), type, state, written: {} }];
  });
  const options = choices.map((choice) => {
    const { name, type, state } = choice;
    const delay = inUse.find((channel) => channel.name === name)?.delay ?? 0;
    const quickest = type.type === "ntfy" ? "the quickest way to your phone" : "";
    const note = { on: `on, after ${span(delay)}`, off: "off", broken: "needs fixing", new: quickest }[state];
    const label = plain(name === type.type ? type.label : `${name} (${type.label})`);
    return { value: choice as Choice | undefined, label: note ? `${label.padEnd(16)} ${note}` : label };
  });
  const reachesPhone = choices.some(({ state, type }) => state === "on" && !type.local);
  const initialValue = choices.find(({ state, type }) => reachesPhone ? state === "broken" : type.type === "ntfy");
  const finish = { value: undefined, label: "Finish" };
  return await answer(select({ message: "Choose a channel", options: [finish, ...options], initialValue }));
}

async function visit(choice: Choice, locations: Locations): Promise<void> {
  if (choice.problem) log.warn(plain(choice.problem));
  const actions = [
    { value: "edit", label: "Change its settings" },
    ...choice.state === "on" ? [{ value: "test", label: "Send a test message" }] : [],
    { value: "off", label: "Switch it off" },
    { value: "back", label: "Go back" },
  ];
  const unused = choice.state === "new" || choice.state === "off";
  const action = unused ? "edit" : await answer(select({ message: plain(choice.name), options: actions }));
  if (action === "off") save(choice, { enabled: false }, locations);
  if (action === "test") await tryOut(choice, locations, false);
  if (action !== "edit") return;
  const changes = await askSettings(choice.type, choice.written, variablesFor(openDraft(locations.config)));
  save(choice, choice.state === "on" ? changes : { enabled: true, ...changes }, locations);
  await tryOut(choice, locations, true);
}

/** Reads the file afresh, since it may have been edited while a prompt waited. */
function save({ name, type }: Choice, changes: Section, { config }: Locations): void {
  if (Object.keys(changes).length === 0) return;
  const draft = openDraft(config);
  const names = listChannels(rootOf(draft), variablesFor(draft)).map(({ name }) => name);
  const set = (path: string[], value: unknown): string =>
    draft.text = setValue(draft.text, ["channels", ...path], value);
  // The desktop was on because no channel was listed, and must not go off because one now is.
  if (names.length === 0 && name !== "desktop") set(["desktop"], { enabled: true });
  if (!names.includes(name)) set([name], { ...(name !== type.type && { type: type.type }), ...changes });
  else for (const [key, value] of Object.entries(changes)) set([name, key], value);
  saveDraft(draft);
  log.success(`Saved ${plain(name)}`);
}

async function tryOut({ name }: Choice, locations: Locations, askFirst: boolean): Promise<void> {
  const draft = openDraft(locations.config);
  const config = interpret(rootOf(draft), variablesFor(draft));
  const channel = config.channels.find((channel) => channel.name === name);
  if (!channel) return log.error(`${plain(name)} still cannot be used. See why with: beckon config check`);
  if (channel.type === "ntfy") showSubscription(channel);
  if (askFirst && !await answer(confirm({ message: "Send a test message now?" }))) return;
  const outcome = await sendTest(channel, config, locations.state);
  log[({ sent: "success", skipped: "warn", failed: "error" } as const)[outcome.status]](`Test ${answerOf(outcome)}`);
}
