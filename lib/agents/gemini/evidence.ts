import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import { isRequest } from "../../model/kinds.ts";
import type { EvidenceReader } from "../kit/agent.ts";
import { remembered } from "../kit/transcript.ts";
import { lastMessage } from "./transcript.ts";

/** After an empty reply, Gemini CLI prompts the model again within this time, or not at all. */
const PROMPTS_ITSELF = 2000;

/** What the transcript says of a finished turn, and what the follower has seen of a dialog. */
export const evidence: EvidenceReader = (alert) => {
  if (isRequest(alert.kind)) return { waiting: (alert.marks.dialogShown?.at ?? 0) >= alert.raisedAt };
  return alert.kind === "done" ? afterTurn(alert) : {};
};

function afterTurn({ probe: { transcript = "", empty }, raisedAt, now }: OpenAlert): Evidence {
  const last = remembered(transcript, "last message", () => {
    const { type, timestamp } = lastMessage(transcript) ?? {};
    return { type, at: Date.parse(String(timestamp)) };
  });
  // Another hook has sent the model back to work, which fires no BeforeAgent.
  if (last.type === "user" && last.at > raisedAt) return { end: "work" };
  return empty && now - raisedAt < PROMPTS_ITSELF ? { hold: "the reply was empty" } : {};
}
