import type { Context, SessionFacts } from "../agents/kit/adapter.ts";
import { type Agent, agentHome } from "../agents/kit/agent.ts";
import type { Env } from "../base/env.ts";
import type { Locations } from "../base/locations.ts";
import type { Signal } from "../model/signal.ts";
import { mayBeOn } from "../store/notices.ts";
import { originOf } from "./origin.ts";

/** The context of one of `agent`'s hooks that started at `at`. */
export function contextOf(agent: Agent, locations: Locations, env: Env, at: number): Context {
  const pid = (): number => Number(agent.pidVariable && env(agent.pidVariable)) || Deno.ppid;
  return { env, stateFolder: locations.state, agentHome: agentHome(agent, env), at, pid };
}

/** Completes an adapter's facts into a signal, leaving out the notices that are off. */
export function toSignal(agent: string, facts: SessionFacts, context: Context, locations: Locations): Signal {
  const { session, proofs, promptUnless, marks, at = context.at } = facts;
  const signal = { agent, session, at, proofs, promptUnless, marks };
  const raises = facts.raises?.filter((raise) => mayBeOn(raise, locations));
  if (!raises?.length) return signal;
  return { ...signal, raises, origin: originOf(facts, locations, context.pid(), context.env) };
}
