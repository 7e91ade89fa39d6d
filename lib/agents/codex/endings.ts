// The ends of a turn and of a session. What they mean depends on where the thread runs, which no payload says.
import type { Raise } from "../../model/signal.ts";
import { type Context, type Facts, notice, type SessionFacts, turnEnd } from "../kit/adapter.ts";
import { fingerprint, label, list, object, type Payload, text } from "../kit/values.ts";
import {
  failureOf,
  findRollout,
  isSharedServer,
  lastReply,
  lastTurnEvent,
  lastTurnStart,
  type Thread,
  threadOf,
} from "./rollout.ts";

/** Where a thread runs. One with no rollout is ephemeral, and then only the command line tells. */
export function hostOf(rollout: string | undefined, { commandLine }: Context): Thread["host"] {
  if (rollout) return threadOf(rollout).host;
  const words = commandLine() ?? [];
  return words.includes("app-server") ? "server" : words.includes("exec") || words.includes("e") ? "exec" : undefined;
}

/** An app runs threads for itself, such as to suggest a prompt. They have no rollout, and answer in JSON. */
export function isHidden({ transcript_path, last_assistant_message: reply }: Payload, context: Context): boolean {
  if (transcript_path !== null || !/^\s*[[{]/.test(text(reply) ?? "") || !Object.keys(object(reply)).length) {
    return false;
  }
  return hostOf(undefined, context) === "server";
}

/** A turn that ends on a proposed plan leaves "Implement this plan?" open. Its message is null if that is all it said. */
export function stop(message: unknown, probe: Record<string, string>): Raise {
  const key = fingerprint(probe.turn, message);
  const done = { ...turnEnd("done", key, message), turn: `turn:${probe.turn}`, probe: { ...probe, stopped: "yes" } };
  const reply = lastReply(probe.rollout, probe.turn);
  // An empty reply is null as well. Only `exec --ephemeral` has no rollout.
  const plan = reply
    ? /^<proposed_plan>/m.test(reply.text)
    : message === null && !!probe.rollout && lastTurnStart(probe.rollout).collaboration_mode_kind !== "default";
  if (!plan || threadOf(probe.rollout).host === "exec") return done;
  const { ends } = turnEnd("approval", key);
  return { ...done, kind: "approval", subject: "plan", summary: undefined, ends: { ...ends, closed: 0 } };
}

/** The reason is always "other", and an error fires no hook of its own, so the rollout has to tell. */
export function sessionEnd(probe: Record<string, string>, mayGuess: boolean, context: Context): Facts {
  const host = hostOf(probe.rollout, context);
  const raises = [notice("session_ended")];
  if (mayGuess && (probe.rollout ? host === undefined : host !== "server")) {
    raises.push({ ...turnEnd("failed", "failed"), slot: undefined, probe: { ...probe, unfinished: "yes" } });
  }
  const last = host === "exec" ? lastTurnEvent(probe.rollout) : undefined;
  if (last?.error) raises.push({ ...failureOf(last, probe.rollout), slot: undefined });
  return { proofs: [isExit(host, context) ? "left" : "closed"], marks: { closed: "yes" }, raises };
}

/**
 * A TUI in its own process ends its session only by /exit. A server does so for a closed window too, and when it
 * restarts. A thread can be resumed by the other of the two, and its rollout then still names the first.
 */
function isExit(host: Thread["host"], { agentHome, pid, commandLine }: Context): boolean {
  if (host !== "tui" && host !== "server") return false;
  const words = commandLine() ?? [];
  if (words.includes("app-server") || isSharedServer(agentHome, pid())) return false;
  return host === "tui" || words.includes("--no-daemon");
}

/** Legacy `notify` also fires for subagents and for the hidden turn that names the thread. */
export function readLegacyNotify(
  thread: string | undefined,
  payload: Payload,
  { agentHome, at }: Context,
): SessionFacts | undefined {
  const turn = label(payload["turn-id"]) ?? "";
  const message = payload["last-assistant-message"];
  const rollout = thread && findRollout(agentHome, thread, at);
  const { host, purpose } = threadOf(rollout);
  if (purpose || (host === undefined && thread && looksHidden(payload))) return undefined;
  const raise = stop(message, { folder: agentHome, turn, ...(rollout && { rollout }) });
  // Early versions name no thread, and their turn ids start again in each session.
  const folder = label(payload.cwd);
  return {
    session: thread ?? `notify-${fingerprint(folder, turn)}`,
    folder,
    raises: [{ ...raise, once: !!thread && turn !== "" }],
  };
}

/** Without a rollout: a subagent has no client and no prompt, and the title turn one made-up prompt and a JSON answer. */
function looksHidden(payload: Payload): boolean {
  const prompts = list(payload["input-messages"]);
  if (!text(payload.client) && "input-messages" in payload && prompts.length === 0) return true;
  return "title" in object(payload["last-assistant-message"]) &&
    (prompts.length === 0 || (prompts.length === 1 && /\btitle\b/i.test(String(prompts[0]).slice(0, 200))));
}
