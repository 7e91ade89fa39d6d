import { isAgent } from "../agents/registry.ts";
import { processEnv } from "../base/env.ts";
import { locate, type Locations } from "../base/locations.ts";
import { noteQuietly } from "../store/history.ts";
import { submit } from "../store/spool.ts";
import { parsePayload, readPayload } from "./payload.ts";
import { plainArgs } from "./plain_args.ts";
import { sidecar } from "./sidecar.ts";
import { ADAPTERS, contextOf, toSignal } from "./signals.ts";

/**
 * Takes one event from an agent. Prints nothing and exits 0, whatever happens: an agent reads anything else.
 *
 * Codex has room for one legacy `notify` program, so the user's own follows `--then`, with the payload last.
 * `--warm` does nothing but fill Deno's code cache.
 */
export function hook(args: string[]): Promise<void> | undefined {
  const split = args.includes("--then") ? args.indexOf("--then") : args.length;
  if (args.slice(0, split).includes("--sidecar")) return sidecar(args);
  if (args[0] === "--warm") return;
  const then = args.slice(split + 1);
  let locations: Locations | undefined;
  try {
    const { flags, words: [agent, ...rest] } = plainArgs(args.slice(0, split));
    locations = locate(flags);
    take(agent, then.at(-1) ?? rest.at(-1), locations);
  } catch (error) {
    if (locations) noteQuietly(locations.state, `A hook dropped its event: ${(error as Error).message}`);
  }
  if (then.length) return chain(then, locations);
  // Exiting saves 0.7 ms, but Deno stores a script's code cache, which saves 1.4 ms, only if it runs to its end.
  if (Math.random() > 1 / 16) Deno.exit(0);
}

function take(agent: string, argument: string | undefined, locations: Locations): void {
  if (!isAgent(agent)) throw new Error("its first argument is not codex, claude, reasonix or dsh");
  const payload = argument === undefined ? readPayload() : parsePayload(argument);
  // The start of the process orders hooks better than the end of a read, which takes longer for a large payload.
  const context = contextOf(locations, processEnv, performance.timeOrigin, agent);
  const reading = payload && ADAPTERS[agent](payload, context);
  if (!reading) return;
  const serial = Deno.build.os === "windows" || reading.at ? undefined : Deno.pid;
  submit(locations, { ...toSignal(agent, reading, context, locations), serial });
}

/** Codex does not wait for `notify`, so waiting for the user's program holds nothing up. */
async function chain([program, ...args]: string[], locations: Locations | undefined): Promise<void> {
  try {
    const signal = AbortSignal.timeout(10 * 60_000);
    await new Deno.Command(program, { args, stdout: "null", stderr: "null", signal }).output();
  } catch (error) {
    if (locations) noteQuietly(locations.state, `Your own notify program did not run: ${(error as Error).message}`);
  }
  Deno.exit(0);
}
