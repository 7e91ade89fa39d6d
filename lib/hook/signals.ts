import type { Context, SessionFacts } from "../agents/kit/adapter.ts";
import { type Agent, agentHome } from "../agents/kit/agent.ts";
import { findAgent } from "../agents/registry.ts";
import type { Env } from "../base/env.ts";
import type { Locations } from "../base/locations.ts";
import { commandLineOf, readsTerminal } from "../base/process.ts";
import type { Signal } from "../model/signal.ts";
import type { Turn } from "../model/turn.ts";
import { mayBeOn } from "../store/notices.ts";
import { headlessRunOf } from "./headless_run.ts";
import { originOf } from "./origin.ts";

/** The context of one of `agent`'s hooks that started at `at`. */
export function contextOf(agent: Agent, locations: Locations, env: Env, at: number): Context {
  const pid = (): number => givenPid(agent, env) ?? Deno.ppid;
  const [commandLine, hasTerminal] = [() => commandLineOf(pid()), () => readsTerminal(pid())];
  return { env, stateFolder: locations.state, agentHome: agentHome(agent, env), at, pid, commandLine, hasTerminal };
}

/** The agent's process, as the agent itself or our launcher names it. */
function givenPid({ pidVariable }: Agent, env: Env): number | undefined {
  return Number((pidVariable && env(pidVariable)) ?? env("BECKON_AGENT_PID")) || undefined;
}

/** Completes an adapter's facts into a signal, leaving out the notices that are off. */
export function toSignal(agent: string, facts: SessionFacts, context: Context, locations: Locations): Signal {
  const { session, proofs, promptUnless, marks, at = context.at } = facts;
  const signal = { agent, session, at, proofs, promptUnless, marks };
  const raises = facts.raises?.filter((raise) => mayBeOn(raise, locations));
  const turn = facts.turn && watchedTurn(findAgent(agent)!, facts, context);
  if (!raises?.length && !turn) return signal;
  return {
    ...signal,
    raises,
    turn,
    origin: originOf(facts, locations, facts.pid ?? context.pid(), context.env),
  };
}

/** Undefined if there is nothing to watch the turn by, and nothing to know of it. */
function watchedTurn(agent: Agent, facts: SessionFacts, context: Context): Turn | undefined {
  const { turn, headless, session } = facts;
  // Where a variable was expected and is missing, the hook's parent may be only a shell around it.
  const pid = facts.pid ?? (agent.pidVariable && !givenPid(agent, context.env) ? undefined : context.pid());
  if (!pid && !turn?.probe && !headless) return undefined;
  return { ...turn, pid, run: headless ? headlessRunOf(pid ?? 0, session, context.env) : undefined };
}
