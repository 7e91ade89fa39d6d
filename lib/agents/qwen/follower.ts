import { isAlive } from "../../base/process.ts";
import type { Follower, Look } from "../kit/follower.ts";
import { recordsFromEnd } from "../kit/transcript.ts";
import { object } from "../kit/values.ts";
import { failure } from "./payloads.ts";

/** A headless run that fails fires no hook. Its transcript has every error, so only the last before the exit counts. */
const lookForFailure: Look = ({ turn, marks }) => {
  if (turn.endedAt || !turn.pid || isAlive(turn.pid)) return [];
  for (const record of recordsFromEnd(marks.transcript?.value, ['"qwen-code.api_', '"real_user"'], 1 << 20)) {
    const event = object(object(record.systemPayload).uiEvent);
    return event["event.name"] === "qwen-code.api_error" ? [failure(event.prompt_id, event.error_message)] : [];
  }
  return [];
};

export const follower: Follower = { follow: () => lookForFailure };
