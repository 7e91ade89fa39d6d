import { isAgent } from "../agent_names.ts";
import { ADAPTERS, contextOf, toSignal } from "../agents/signals.ts";
import { startDetached } from "../detach.ts";
import { noteQuietly } from "../store/history.ts";
import { locate, type Locations, processEnv } from "../store/paths.ts";
import { submit } from "../store/spool.ts";
import { parsePayload, readPayload } from "./payload.ts";
import { plainArgs } from "./plain_args.ts";

/** Takes one event from an agent. Prints nothing and exits 0, whatever happens: an agent reads anything else. */
export function hook(args: string[]): never {
  // The start of the process orders hooks better than the end of a read that takes as long as the payload is large.
  const at = performance.timeOrigin;
  let locations: Locations | undefined;
  try {
    const then = args.includes("--then") ? args.slice(args.indexOf("--then") + 1) : undefined;
    const { flags, words: [agent, ...rest] } = plainArgs(then ? args.slice(0, args.indexOf("--then")) : args);
    locations = locate(flags);
    if (then) {
      rest.push(...then.slice(-1));
      chain(then, locations);
    }
    if (!isAgent(agent)) throw new Error("its first argument is not codex, claude, reasonix or dsh");
    const payload = rest.length ? parsePayload(rest.at(-1)!) : readPayload();
    const context = contextOf(locations, processEnv, at, agent);
    const reading = payload && ADAPTERS[agent](payload, context);
    if (reading) submit(locations, toSignal(agent, reading, context, locations));
  } catch (error) {
    if (locations) noteQuietly(locations.state, `A hook dropped its event: ${(error as Error).message}`);
  }
  Deno.exit(0);
}

/** Starts the `notify` program that the user had before ours. Codex has room for only one. */
function chain(command: string[], { state }: Locations): void {
  try {
    startDetached(command, Deno.cwd(), {});
  } catch {
    noteQuietly(state, `Cannot start "${command[0]}", the notify program that Codex had before Beckon`);
  }
}
