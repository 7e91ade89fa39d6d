import { log, multiselect } from "@clack/prompts";
import type { ConfigLocation } from "../../../base/locations.ts";
import { openDraft, rootOf, saveDraft } from "../../../config/edit/draft.ts";
import { setValue } from "../../../config/edit/edit.ts";
import { isSection } from "../../../config/read/document.ts";
import { interpret } from "../../../config/read/load.ts";
import { sortKeys } from "../../../config/read/section.ts";
import type { Kind } from "../../../model/kinds.ts";
import { answer } from "./prompts.ts";

const LABELS: Record<Kind, string> = {
  approval: "An agent needs your approval",
  question: "It asks you a question",
  failed: "It stops with an error",
  done: "It has finished",
  idle: "It has been waiting for you",
  session_started: "A session starts",
  session_ended: "A session ends",
  prompt_submitted: "You send a prompt",
  interrupted: "You interrupt a turn",
  compacted: "A conversation is compacted",
  subagent_started: "A subagent starts",
  subagent_done: "A subagent finishes",
  tool_started: "An MCP tool starts",
  tool_done: "An MCP tool finishes",
};
const KINDS = Object.keys(LABELS) as Kind[];

/** The file's `events` as it is written, and the kinds that it leaves on for a channel with none of its own. */
function readChoice(location: ConfigLocation) {
  const draft = openDraft(location);
  const { events } = sortKeys(rootOf(draft), ["events"]).known;
  const [channel] = interpret({ events }, () => undefined).channels;
  return { draft, events, on: KINDS.filter((kind) => channel.events[kind].enabled) };
}

/** Asks which kinds of event alert, and saves what differs. */
export async function chooseEvents(location: ConfigLocation): Promise<void> {
  const chosen = await answer(multiselect({
    message: "When should Beckon tell you?",
    options: KINDS.map((value) => ({ value, label: LABELS[value] })),
    initialValues: readChoice(location).on,
  }));
  // Afresh, since the file may have been edited while the prompt waited.
  const { draft, events, on } = readChoice(location);
  const changed = KINDS.filter((kind) => chosen.includes(kind) !== on.includes(kind));
  if (changed.length === 0) return;
  if (events !== undefined && !isSection(events)) draft.text = setValue(draft.text, ["events"], chosen);
  // One by one, so that each kind keeps its own message and match.
  else {for (const kind of changed) {
      draft.text = setValue(draft.text, ["events", kind, "enabled"], chosen.includes(kind));
    }}
  saveDraft(draft);
  log.success("Saved. A channel that has its own choice of events keeps it");
}
