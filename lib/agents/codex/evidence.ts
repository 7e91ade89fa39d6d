import { isAlive } from "../../base/process.ts";
import type { Evidence, OpenAlert } from "../../model/evidence.ts";
import { isRequest } from "../../model/kinds.ts";
import { summarise } from "../../summary/summarise.ts";
import { object } from "../kit/values.ts";
import { recordsFromEnd } from "../kit/transcript.ts";
import { lastReply, lastTurnEvent, threadOf } from "./rollout.ts";

/** How long other Stop hooks get to send the agent back to work: long only while Codex is known to be running. */
const OTHER_HOOKS = { short: 1000, long: 5 * 60_000 };
/** A goal's next turn starts within about 10 ms of the last one's end. */
const NEXT_TURN = 25;
/** A subagent that dies fires no hook. After this long without a sign of life, it holds nothing. */
const SUBAGENT_SILENCE = 30 * 60_000;
/** A person who reads an error in the TUI and leaves takes longer than this. `codex exec` leaves at once. */
const LEFT_BY_ITSELF = 5000;

/** What Codex's session files say. */
export function evidence(alert: OpenAlert): Evidence {
  const { kind, probe, session } = alert;
  const index = `${probe.folder}/session_index.jsonl`;
  const name = probe.folder && remembered(index, session, () => threadName(index, session));
  const verdict = probe.stopped ? afterStop(alert) : isRequest(kind) ? ofRequest(alert) : ofSessionEnd(alert);
  return { name, ...verdict };
}

function threadName(index: string, session: string): string | undefined {
  for (const { id, thread_name } of recordsFromEnd(index, [session], 1 << 20)) {
    if (id === session) return summarise(thread_name);
  }
}

function ofRequest({ kind, probe: { rollout = "", turn, call } }: OpenAlert): Evidence {
  const end = remembered(rollout, `${kind} ${turn} ${call}`, () => {
    if (threadOf(rollout).host === "exec") return "unasked";
    if (kind === "approval") return reviewer(rollout, turn) === "auto_review" ? "unasked" : undefined;
    // A question that Codex refuses has no PostToolUse, but it has an output.
    for (const { payload } of call ? recordsFromEnd(rollout, [call]) : []) {
      if (object(payload).type === "function_call_output" && object(payload).call_id === call) return "answered";
    }
  });
  // PostToolUse follows the answer to a blocking question at once. Nothing follows an approval.
  return { end, waiting: call !== undefined };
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
  const ending = unfinished || now - (last?.at ?? 0) < NEXT_TURN;
  return ending && now - raisedAt < OTHER_HOOKS[running ? "long" : "short"]
    ? { hold: "the turn is still ending" }
    : { fullTask };
}

function subagentRuns({ marks, now }: OpenAlert): boolean {
  return Object.entries(marks).some(([name, mark]) => {
    if (!name.startsWith("subagent:") || !mark?.value || mark.at < (marks.closed?.at ?? 0)) return false;
    const last = remembered(mark.value, "turn", () => lastTurnEvent(mark.value));
    const ended = last?.type === "task_complete" || last?.type === "turn_aborted";
    return !ended && now - mark.at < SUBAGENT_SILENCE;
  });
}

/** With no rollout to read, a turn that had neither a Stop nor an Interrupt by the session's end is the only sign. */
function ofSessionEnd({ probe, marks: { turn }, raisedAt }: OpenAlert): Evidence {
  if (!probe.unfinished) return {};
  const ephemeral = probe.rollout === "";
  const abrupt = raisedAt - (turn?.at ?? 0) < LEFT_BY_ITSELF;
  return turn?.value && (ephemeral || abrupt) ? {} : { end: "unasked" };
}

const answers = new Map<string, { size: number; answer: unknown }>();

/** These files only grow, so an answer stands while the size does. */
function remembered<T>(path: string, question: string, read: () => T): T {
  const key = `${path}\n${question}`;
  const size = sizeOf(path);
  if (answers.size > 10_000) answers.clear();
  if (answers.get(key)?.size !== size) answers.set(key, { size, answer: read() });
  return answers.get(key)!.answer as T;
}

function sizeOf(path: string): number {
  try {
    return Deno.statSync(path).size;
  } catch {
    return -1;
  }
}
