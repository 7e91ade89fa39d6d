import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import { isRequest } from "../../model/kinds.ts";
import { summarise } from "../../summary/summarise.ts";
import type { EvidenceReader } from "../kit/agent.ts";
import { recordsFromEnd, remembered } from "../kit/transcript.ts";
import { object } from "../kit/values.ts";

/** A dialog that takes longer than this to show is raised anew by its Notification. */
const DIALOG_SHOWN = 10_000;

/** The session's name, and whether a request has a dialog. */
export const evidence: EvidenceReader = (alert) => {
  const transcript = alert.marks.transcript?.value;
  const name = transcript && remembered(transcript, "title", () => titleIn(transcript));
  return { name, ...(isRequest(alert.kind) && ofRequest(alert)) };
};

/** Qwen Code writes the title again as the transcript grows, so it is always near the end. */
function titleIn(transcript: string): string | undefined {
  for (const { subtype, systemPayload } of recordsFromEnd(transcript, ['"custom_title"'], 1 << 20)) {
    if (subtype === "custom_title") return summarise(object(systemPayload).customTitle);
  }
}

/** A background subagent's request is refused without a dialog, and only a dialog has a Notification. */
function ofRequest({ probe, raisedAt, now }: OpenAlert): Evidence {
  if (probe.shown) return { waiting: true };
  return now - raisedAt < DIALOG_SHOWN ? { hold: "no dialog is showing" } : { end: "unasked" };
}
