// What Copilot CLI fires no hook for: an interrupt, the error that ends a turn, a plan to review, a failed subagent.
import { turnOver } from "../../model/proofs.ts";
import { announced, requestEnds } from "../kit/adapter.ts";
import type { Follower, Look, News, WatchedSession } from "../kit/follower.ts";
import { turnEndBeforeExit } from "../kit/run_mode.ts";
import { newRecords } from "../kit/transcript.ts";
import { label } from "../kit/values.ts";
import { eventsFile, needlesFor, type SessionEvent, toEvent } from "./events.ts";
import { subagentMark, SUBAGENTS_GONE } from "./payloads.ts";

const PLAN_TOOL = "exit_plan_mode";
const NEEDLES = [...needlesFor("abort", "session.error", "subagent.failed", "subagent.completed"), `"${PLAN_TOOL}"`];

export const follower: Follower = {
  follow(): Look {
    let read: ReturnType<typeof newRecords> | undefined;
    return ({ turn }) => {
      read ??= newRecords(eventsFile(turn.probe.folder), NEEDLES);
      const startedAt = Number(turn.probe.time);
      return read().map(toEvent).flatMap((event) => {
        const news = event.subagent ? ofSubagent(event) : event.at >= startedAt && ofMainAgent(event, turn.probe);
        return news ? [{ ...news, at: event.at }] : [];
      });
    };
  },
};

function ofSubagent({ type, subagent }: SessionEvent): News | undefined {
  return type.startsWith("subagent.") ? { marks: { [subagentMark(subagent)]: "" } } : undefined;
}

function ofMainAgent({ type, at, data }: SessionEvent, probe: WatchedSession["turn"]["probe"]): News | undefined {
  if (type === "abort") return { ...announced("interrupted", "interrupted", String(at)), marks: SUBAGENTS_GONE };
  // A headless run reports its error in sessionEnd, and shows no plan.
  if (probe.headless) return undefined;
  if (type === "session.error") {
    return { proofs: [turnOver()], raises: [turnEndBeforeExit("failed", "failed", data.message)] };
  }
  const call = label(data.toolCallId);
  if (type !== "tool.execution_start" || data.toolName !== PLAN_TOOL || !call) return undefined;
  const own = { folder: probe.folder ?? "", time: String(at), call };
  return { raises: [{ kind: "approval", key: call, once: true, subject: "plan", probe: own, ends: requestEnds() }] };
}
