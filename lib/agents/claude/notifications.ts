// The Notification hook, which mostly repeats what another hook has said.
import type { Raise } from "../../model/signal.ts";
import { summarise } from "../../summary/summarise.ts";
import { type Facts, requestEnds, turnEnd } from "../kit/adapter.ts";
import { approvalContent } from "../kit/content.ts";
import { fingerprint, type Payload, text } from "../kit/values.ts";

/** A teammate in a pane of its own asks in the lead's window, and fires no PermissionRequest. */
export function teammateRequest(message: unknown, probe: Raise["probe"]): Facts {
  const [, name, tool] = /^(.{1,100}) needs permission for (\S{1,100})/.exec(text(message) ?? "") ?? [];
  const [key, actor] = [fingerprint(message), `teammate:${fingerprint(name)}`];
  const content = { ...approvalContent(tool), role: summarise(name) };
  const raise: Raise = { kind: "approval", key, slot: key, ...content, ends: requestEnds(actor) };
  return { marks: { [`asked:${actor}`]: "yes" }, raises: [{ ...raise, probe: { ...probe, actor, shown: "yes" } }] };
}

/** A Notification repeats a dialog 6 s late or a Stop 60 s late, and names neither the tool nor the subagent. */
export function reminder(payload: Payload, probe: Raise["probe"]): Raise[] {
  const summary = summarise(payload.message);
  const dialog = (kind: Raise["kind"]): Raise[] => [{
    kind,
    key: `reminder:${kind}`,
    echoes: ["approval", "question"],
    summary,
    ends: requestEnds(),
    probe: { ...probe, shown: "yes" },
  }];
  // Versions before notification_type have only the text.
  const untyped = /needs your permission/.test(summary ?? "")
    ? "permission_prompt"
    : /waiting for your input/.test(summary ?? "")
    ? "idle_prompt"
    : summary && "untyped";
  switch (payload.notification_type ?? untyped) {
    case "permission_prompt":
      return dialog("approval");
    case "elicitation_dialog":
    case "elicitation_url_dialog":
    case "agent_needs_input":
      return dialog("question");
    case "untyped":
      return [{ ...turnEnd("idle", fingerprint(summary), summary), slot: undefined, deliberate: true }];
    case "idle_prompt":
      return [{ ...turnEnd("idle", "idle"), echoes: ["done", "failed", "idle", "approval", "question"] }];
    default:
      return [];
  }
}
