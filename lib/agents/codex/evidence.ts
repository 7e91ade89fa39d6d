import { isAlive } from "../../base/process.ts";
import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import { isRequest } from "../../model/kinds.ts";
import { summarise } from "../../summary/summarise.ts";
import { object } from "../kit/values.ts";
import { recordsFromEnd, remembered } from "../kit/transcript.ts";
import { lastReply, lastTurnEvent, threadName, threadOf } from "./rollout.ts";

/** How long other Stop hooks get to send the agent back to work: long only while Codex is known to be running. */
const OTHER_HOOKS = { short: 1000, long: 5 * 60_000 };
/** A goal's next turn starts about 10 ms after the last one's end, and 45 ms on a busy machine. */
const NEXT_TURN = { usual: 25, inGoal: 500 };
/** A subagent that dies fires no hook. After this long without a sign of life, it holds nothing. */
const SUBAGENT_SILENCE = 30 * 60_000;
/** A person who reads an error in the TUI and leaves takes longer than this. `codex exec` leaves at once. */
const LEFT_BY_ITSELF = 5000;

/** What Codex's session files say. */
export function evidence(alert: OpenAlert): Evidence {
  const { kind, probe, session } = alert;
  const name = probe.folder && summarise(threadName(probe.folder, session));
  if (kind === "done" && isSideChat(probe.rollout)) return { end: "unasked" };
  const verdict = probe.stopped ? afterStop(alert) : isRequest(kind) ? ofRequest(alert) : ofSessionEnd(alert);
  return { name, ...verdict };
}

/** The answer to a `/side` question comes while the person looks at it, and is not the end of the task. */
function isSideChat(rollout = ""): boolean {
  return remembered(rollout, "purpose", () => threadOf(rollout).purpose) === "side";
}

function ofRequest({ kind, marks, probe: { rollout = "", turn, call } }: OpenAlert): Evidence {
  const end = remembered(rollout, `${kind} ${turn} ${call}`, () => {
    if (threadOf(rollout).host === "exec") return "unasked";
    if (kind === "approval") return reviewer(rollout, turn) === "auto_review" ? "unasked" : undefined;
    // A question that Codex refuses has no PostToolUse, but it has an output.
    for (const { payload } of call ? recordsFromEnd(rollout, [call]) : []) {
      if (object(payload).type === "function_call_output" && object(payload).call_id === call) return "answered";
    }
  });
  // PostToolUse follows the answer to a blocking question at once. Only the title shows that an approval waits.
  return { end, waiting: call !== undefined || (kind === "approval" && marks.dialog?.value === kind) };
}

function reviewer(rollout: string, turn: string | undefined): unknown {
  for (const { type, payload } of recordsFromEnd(rollout, ['"turn_context"'], 64 << 20)) {
    if (type === "turn_context" && object(payload).turn_id === turn) return object(payload).approvals_reviewer;
  }
}

function afterStop(alert: OpenAlert): Evidence {
  const { probe: { rollout = "", turn, pid }, raisedAt, now, marks } = alert;
  const { last, fullTask } = remembered(rollout, `stop ${turn}`, () => ({
    last: lastTurnEvent(rollout),
    fullTask: lastReply(rollout, turn)?.phase === "final_answer",
  }));
  const resumed = last?.type === "hook_prompt" || (last?.type === "task_started" && last.turn_id !== turn);
  if (resumed && !(last.at < raisedAt - OTHER_HOOKS.short)) return { end: "work" };
  if (alert.kind === "done" && subagentRuns(alert)) return { hold: "a subagent is still working" };
  const unfinished = last?.type === "task_started";
  const running = unfinished && last.turn_id === turn && pid && (marks.closed?.at ?? 0) < raisedAt && isAlive(pid);
  // A turn that a goal began has no prompt.
  const inGoal = marks.prompted?.value !== turn;
  const ending = unfinished || now - (last?.at ?? 0) < NEXT_TURN[inGoal ? "inGoal" : "usual"];
  return ending && now - raisedAt < OTHER_HOOKS[running ? "long" : "short"]
    ? { hold: "the turn is still ending" }
    : { fullTask };
}

function subagentRuns({ marks, now }: OpenAlert): boolean {
  return Object.entries(marks).some(([name, mark]) => {
    if (!name.startsWith("subagent:") || !mark?.value || mark.at < (marks.closed?.at ?? 0)) return false;
    const last = remembered(mark.value, "turn", () => lastTurnEvent(mark.value));
    const ended = last?.type === "task_complete" || last?.type === "turn_aborted";
    // Its tool calls run no hook while nothing is open, so its rollout can be the later sign of life.
    const writtenAt = remembered(
      mark.value,
      "time",
      () => Date.parse(String(recordsFromEnd(mark.value, ["{"]).next().value?.timestamp)),
    );
    return !ended && now - Math.max(mark.at, writtenAt || 0) < SUBAGENT_SILENCE;
  });
}

/** With no rollout to read, a turn that had neither a Stop nor an Interrupt by the session's end is the only sign. */
function ofSessionEnd({ probe, marks: { turn }, raisedAt }: OpenAlert): Evidence {
  if (!probe.unfinished) return {};
  const ephemeral = probe.rollout === "";
  const abrupt = raisedAt - (turn?.at ?? 0) < LEFT_BY_ITSELF;
  return turn?.value && (ephemeral || abrupt) ? {} : { end: "unasked" };
}
