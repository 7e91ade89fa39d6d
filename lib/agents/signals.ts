import type { AgentId } from "../agent_names.ts";
import { noticeFilter } from "../config/notice_filter.ts";
import type { Signal } from "../signal.ts";
import type { Env, Locations } from "../store/paths.ts";
import type { Adapter, Context, Reading } from "./adapter.ts";
import { readClaude } from "./claude.ts";
import { readCodex } from "./codex.ts";
import { readDsh } from "./dsh.ts";
import { originOf } from "./origin.ts";
import { readReasonix } from "./reasonix.ts";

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
export function toSignal(agent: AgentId, reading: Reading, context: Context, locations: Locations): Signal {
  const { session, proofs, promptUnless, marks, at = context.at } = reading;
  const signal = { agent, session, at, proofs, promptUnless, marks };
  const raises = reading.raises?.filter(noticeFilter(locations.config));
  if (!raises?.length) return signal;
  return { ...signal, raises, origin: originOf(reading, locations, context.pid(), context.env) };
}
