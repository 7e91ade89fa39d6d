import { readClaude } from "../agents/claude/payloads.ts";
import { readCodex } from "../agents/codex/payloads.ts";
import { readDsh } from "../agents/dsh/payloads.ts";
import type { Adapter, Context, SessionFacts } from "../agents/kit/adapter.ts";
import { readReasonix } from "../agents/reasonix/payloads.ts";
import type { AgentId } from "../agents/registry.ts";
import type { Env } from "../base/env.ts";
import type { Locations } from "../base/locations.ts";
import type { Signal } from "../model/signal.ts";
import { noticeFilter } from "./notice_filter.ts";
import { originOf } from "./origin.ts";

/** Each agent's adapter. */
export const ADAPTERS: Record<AgentId, Adapter> = {
  codex: readCodex,
  claude: readClaude,
  reasonix: readReasonix,
  dsh: readDsh,
};

/** The context of a hook that started at `at`. */
export function contextOf({ state }: Locations, env: Env, at: number, agent: AgentId): Context {
  // Codex's hooks run under a shell, whose parent the installed line passes on.
  const given = agent === "claude" ? env("CLAUDE_PID") : agent === "codex" ? env("BECKON_AGENT_PID") : undefined;
  return { env, state, at, pid: () => Number(given) || Deno.ppid };
}

/** Completes a reading into a signal, leaving out the notices that are off. */
export function toSignal(agent: AgentId, reading: SessionFacts, context: Context, locations: Locations): Signal {
  const { session, proofs, promptUnless, marks, at = context.at } = reading;
  const signal = { agent, session, at, proofs, promptUnless, marks };
  const raises = reading.raises?.filter(noticeFilter(locations.config));
  if (!raises?.length) return signal;
  return { ...signal, raises, origin: originOf(reading, locations, context.pid(), context.env) };
}
