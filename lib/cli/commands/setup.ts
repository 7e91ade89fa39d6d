import { cancel, confirm, intro, log, outro, select } from "@clack/prompts";
import type { Locations } from "../../base/locations.ts";
import { span } from "../../base/span.ts";
import { openDraft, saveDraft, writableFile } from "../../config/edit/draft.ts";
import { exists, findImports } from "../../config/predecessors/discover.ts";
import { isPlaceholder } from "../../config/predecessors/words.ts";
import { showsBanners } from "../kit/banners.ts";
import { interactive, type Invocation } from "../kit/command.ts";
import { plain, tilde } from "../kit/output.ts";
import { withProgress } from "../kit/progress.ts";
import { answerOf, sendTest } from "../kit/test_message.ts";
import { overrideNote } from "./config.ts";
import { importInto } from "./import.ts";
import { askSettings } from "./setup/ask.ts";
import { proveBanner } from "./setup/banner.ts";
import { type Choice, editedConfig, listChoices, saveChannel, variablesFor } from "./setup/channels.ts";
import { chooseEvents } from "./setup/events.ts";
import { addPhone, askWhichPhone, provePhone } from "./setup/phone.ts";
import { answer, Cancelled, say, sayUnusable } from "./setup/prompts.ts";

/** `beckon setup`. */
export async function setup({ locations }: Invocation): Promise<number> {
  const path = writableFile(locations.config);
  if (!interactive()) throw new Error(`setup needs a terminal. Without one, edit ${tilde(path)}, or use beckon import`);
  // A file that cannot be edited is refused before anything is typed.
  openDraft(locations.config);
  const finished = await inWizard(`Beckon setup: ${tilde(path)}`, locations, async () => {
    await offerImport(locations);
    await showMenu(locations);
  });
  return finished ? 0 : 130;
}

/** Frames a run of questions, and returns whether the person stayed to its end. */
export async function inWizard(title: string, { config }: Locations, ask: () => Promise<void>): Promise<boolean> {
  intro(title);
  try {
    await ask();
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    cancel("Stopped. What was saved before is kept, and nothing else was changed.");
    return false;
  }
  const path = writableFile(config);
  for (const { text } of exists(path) ? overrideNote(config, path) : []) say(log.warn, text);
  outro("Done.");
  return true;
}

/** Offers the settings of other notifiers, unless Beckon has a file of its own already. */
export async function offerImport({ config }: Locations): Promise<void> {
  const files = exists(writableFile(config)) ? [] : findImports();
  if (files.length === 0) return;
  log.info(["Found the settings of another notifier:", ...files.map(tilde)].join("\n"));
  if (!await answer(confirm({ message: "Take them over? The originals are not changed" }))) return;
  const draft = openDraft(config);
  for (const result of files.map((file) => importInto(draft, file))) {
    if ("error" in result) say(log.warn, `Cannot import ${tilde(result.file)}: ${plain(result.error)}`);
  }
  if (draft.text) saveDraft(draft);
}

/** The ntfy channel that has no topic yet, which the short way to a phone fills in. */
export function unusedPhone(choices: Choice[]): Choice | undefined {
  return choices.find(({ type, state, written: { topic } }) =>
    type.type === "ntfy" && state !== "on" && (!topic || isPlaceholder(topic))
  );
}

/** Offers every channel and the choice of events, until the person has finished. */
export async function showMenu(locations: Locations): Promise<void> {
  while (true) {
    const choices = listChoices(locations.config);
    const phone = unusedPhone(choices);
    const { channels } = editedConfig(locations.config);
    const rows = choices.filter((choice) => choice !== phone).map((choice) => {
      const { name, type, state } = choice;
      const delay = channels.find((channel) => channel.name === name)?.delay ?? 0;
      const note = { on: `on, after ${span(delay)}`, off: "off", broken: "needs fixing", new: "" }[state];
      const label = plain(name === type.type ? type.label : `${name} (${type.label})`);
      return { value: choice, label: note ? `${label.padEnd(16)} ${note}` : label };
    });
    const reachesPhone = channels.some(({ reach }) => reach === "remote");
    const chosen = await answer(select<Choice | string>({
      message: "What would you like to set up?",
      options: [
        { value: "finish", label: "Nothing more" },
        ...phone ? [{ value: "phone", label: "Your phone, with the ntfy app: the quickest way" }] : [],
        { value: "events", label: "Which events alert you" },
        ...rows,
      ],
      initialValue: phone && !reachesPhone ? "phone" : choices.find(({ state }) => state === "broken"),
    }));
    if (chosen === "finish") return;
    if (chosen === "events") await chooseEvents(locations.config);
    if (chosen === "phone") {
      const which = await askWhichPhone([{ value: "back", label: "Go back" }]);
      if (typeof which !== "string") await addPhone(phone!, which, locations);
    }
    if (typeof chosen !== "string") await visit(chosen, locations);
  }
}

async function visit(choice: Choice, locations: Locations): Promise<void> {
  if (choice.problem) say(log.warn, plain(choice.problem));
  const actions = [
    { value: "edit", label: "Change its settings" },
    ...choice.state === "on" ? [{ value: "test", label: "Send a test message" }] : [],
    { value: "off", label: "Switch it off" },
    { value: "back", label: "Go back" },
  ];
  const unused = choice.state === "new" || choice.state === "off";
  const action = unused ? "edit" : await answer(select({ message: plain(choice.name), options: actions }));
  if (action === "back") return;
  if (action === "test") return await tryOut(choice, locations, { askFirst: false });
  const changes = action === "off" ? { enabled: false } : {
    ...choice.state !== "on" && { enabled: true },
    ...await askSettings(choice, variablesFor(openDraft(locations.config))),
  };
  saveChannel(choice, changes, locations.config);
  log.success(`Saved ${plain(choice.name)}`);
  if (action === "edit") await tryOut(choice, locations, { askFirst: true });
}

async function tryOut({ name }: Choice, locations: Locations, { askFirst }: { askFirst: boolean }): Promise<void> {
  const config = editedConfig(locations.config);
  const channel = config.channels.find((channel) => channel.name === name);
  if (!channel) return sayUnusable(name);
  if (askFirst && !await answer(confirm({ message: "Send a test message now?" }))) return;
  if (showsBanners(channel)) return await proveBanner(channel, config, locations.state);
  if (channel.type === "ntfy") return await provePhone(name, locations);
  const outcome = await withProgress("Sending a test message", () => sendTest(channel, config, locations.state));
  say({ sent: log.success, skipped: log.warn, failed: log.error }[outcome.status], `Test ${answerOf(outcome)}`);
}
