import { AGENTS, findAgent } from "../agents/registry.ts";
import { processEnv } from "../base/env.ts";
import { locate, type Locations } from "../base/locations.ts";
import { noteQuietly } from "../store/history.ts";
import { submit } from "../store/spool.ts";
import { parsePayload, readPayload } from "./payload.ts";
import { plainArgs } from "./plain_args.ts";
import { serveSidecar } from "./sidecar.ts";
import { contextOf, toSignal } from "./signals.ts";

/**
 * Takes one event from an agent. Prints nothing and exits 0, whatever happens: an agent reads anything else.
 *
 * Where an agent has room for only one `notify` program, the user's own follows `--then`, with the payload last.
 */
export function hook(args: string[]): Promise<void> | undefined {
  const split = args.includes("--then") ? args.indexOf("--then") : args.length;
  const then = args.slice(split + 1);
  let locations: Locations | undefined;
  try {
    const { flags, words: [id, ...rest] } = plainArgs(args.slice(0, split));
    locations = locate(flags);
    const agent = findAgent(id);
    if (!agent) throw new Error(`its first argument is not one of ${AGENTS.map(({ id }) => id).join(", ")}`);
    if ("sidecar" in flags && agent.sidecar) return serveSidecar(agent, locations);
    const argument = then.at(-1) ?? rest.at(-1);
    const payload = argument === undefined ? readPayload() : parsePayload(argument);
    // The start of the process orders hooks better than the end of a read, which takes longer for a large payload.
    const context = { ...contextOf(agent, locations, processEnv, performance.timeOrigin), event: flags.event };
    const facts = payload && agent.read(payload, context);
    // Under our launcher, it is the shell's id that was handed out when the agent started the hook.
    const serial = Deno.build.os === "windows" || facts?.at
      ? undefined
      : Number(processEnv("BECKON_HOOK_PID")) || Deno.pid;
    if (facts) submit(locations, { ...toSignal(agent.id, facts, context, locations), serial });
    // Exiting saves a millisecond, but Deno stores a script's code cache only if it runs to its end, as a turn's first does.
    if (facts && !facts.turn && then.length === 0) Deno.exit(0);
  } catch (error) {
    if (locations) noteQuietly(locations.state, `A hook dropped its event: ${(error as Error).message}`);
  }
  if (then.length) return chain(then, locations);
}

/** The agent does not wait for `notify`, so waiting for the user's program holds nothing up. */
async function chain([program, ...args]: string[], locations: Locations | undefined): Promise<void> {
  try {
    const signal = AbortSignal.timeout(10 * 60_000);
    await new Deno.Command(program, { args, stdout: "null", stderr: "null", signal }).output();
  } catch (error) {
    if (locations) noteQuietly(locations.state, `Your own notify program did not run: ${(error as Error).message}`);
  }
  Deno.exit(0);
}
