import { sessionIn } from "../../agents/registry.ts";
import { locate } from "../../base/locations.ts";
import { readPayload } from "../../hook/payload.ts";
import { plainArgs } from "../../hook/plain_args.ts";
import { ANY } from "../../model/signal.ts";
import { submit } from "../../store/spool.ts";

/** Cancels what is pending. It can be a hook, so it prints nothing on standard output and never exits 2. */
export async function clear(args: string[]): Promise<never> {
  const at = performance.timeOrigin;
  try {
    const { flags: { all, session: given, ...flags }, words } = plainArgs(args);
    const unknown = words[0] ?? Object.keys(flags).find((flag) => !/^(home|config.*|state-dir|debug)$/.test(flag));
    if (unknown !== undefined) throw new Error(`"${unknown}" is not an option: use --session ID or --all`);
    const locations = locate(flags);
    const session = all !== undefined ? ANY : given !== undefined ? await fullId(locations.state, given) : fromInput();
    submit(locations, { agent: ANY, session, at, proofs: ["cleared"] });
  } catch (error) {
    console.error(`beckon: Nothing was cleared: ${(error as Error).message}`);
  }
  Deno.exit(0);
}

function fromInput(): string {
  const payload = Deno.stdin.isTerminal() ? undefined : readPayload();
  if (!payload) return ANY;
  const session = sessionIn(payload);
  if (!session) throw new Error("the payload names no session");
  return session;
}

/** Messages show the start of a session's id, so that is enough where it fits one waiting session. */
async function fullId(stateFolder: string, given: string): Promise<string> {
  if (!given) throw new Error("--session needs an id");
  const { waiting } = (await import("../../worker/snapshot.ts")).snapshot(stateFolder);
  const ids = new Set(waiting.map(({ session }) => session));
  const matches = [...ids].filter((id) => given.length >= 8 && id.replace(/^session-/, "").startsWith(given));
  if (ids.has(given) || matches.length === 0) return given;
  if (matches.length > 1) throw new Error(`"${given}" fits ${matches.length} sessions: give more of the id`);
  return matches[0];
}
