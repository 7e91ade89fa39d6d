import { object } from "../agents/kit/values.ts";
import type { Agent } from "../agents/kit/agent.ts";
import { processEnv } from "../base/env.ts";
import { linesOf } from "../base/lines.ts";
import type { Locations } from "../base/locations.ts";
import { noteQuietly } from "../store/history.ts";
import { submit } from "../store/spool.ts";
import { contextOf, toSignal } from "./signals.ts";

/** Converses with an agent on the standard streams, until the agent ends that or closes them. */
export async function serveSidecar(agent: Agent, locations: Locations): Promise<never> {
  const sidecar = agent.sidecar!();
  let at = 0;
  for await (const line of linesOf(Deno.stdin.readable)) {
    const message = object(line);
    // The agent waits for the reply, so that goes first.
    const reply = sidecar.reply(message);
    if (reply) console.log(JSON.stringify(reply));
    if (sidecar.isLast(message)) break;
    try {
      // Events of one millisecond keep their order.
      at = Math.floor(at) === Date.now() ? at + 0.001 : Date.now();
      const context = contextOf(agent, locations, processEnv, at);
      const facts = sidecar.read(message, context);
      const signal = facts && toSignal(agent.id, facts, context, locations);
      if (signal && (signal.raises || signal.proofs || signal.marks)) submit(locations, signal);
    } catch (error) {
      noteQuietly(locations.state, `The ${agent.name} sidecar dropped an event: ${(error as Error).message}`);
    }
  }
  Deno.exit(0);
}
