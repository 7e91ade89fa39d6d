import { sessionIn } from "../../agents/registry.ts";
import { locate } from "../../base/locations.ts";
import { printable } from "../../base/text.ts";
import { readPayload } from "../../hook/payload.ts";
import { plainArgs } from "../../hook/plain_args.ts";
import { ANY, type Signal } from "../../model/signal.ts";
import { submit } from "../../store/spool.ts";

/** Whose alerts are cleared. */
type Scope = Pick<Signal, "agent" | "session">;

const WAYS = "give an id from beckon status, --session ID or --all";

/** Cancels what is pending. It can be a hook, so it prints nothing on standard output and never exits 2. */
export async function clear(args: string[]): Promise<never> {
  const at = performance.timeOrigin;
  try {
    const { flags: { all, session, ...flags }, words } = plainArgs(args);
    const unknown = Object.keys(flags).find((flag) => !/^(home|config.*|state-dir|debug)$/.test(flag));
    if (unknown !== undefined) throw new Error(`"--${unknown}" is not an option: ${WAYS}`);
    const locations = locate(flags);
    const scopes: Scope[] = await Promise.all(words.map((id) => scopeOfAlert(locations.state, id)));
    if (session !== undefined) scopes.push({ agent: ANY, session: await wholeSessionId(locations.state, session) });
    if (all !== undefined) scopes.push({ agent: ANY, session: ANY });
    if (scopes.length === 0) scopes.push({ agent: ANY, session: sessionOnInput() });
    for (const scope of scopes) submit(locations, { ...scope, at, proofs: ["cleared"] });
  } catch (error) {
    console.error(`beckon: Nothing was cleared: ${printable((error as Error).message)}`);
  }
  Deno.exit(0);
}

function sessionOnInput(): string {
  const payload = Deno.stdin.isTerminal() ? undefined : readPayload();
  if (!payload) throw new Error(WAYS);
  const session = sessionIn(payload);
  if (!session) throw new Error("the payload names no session");
  return session;
}

/** Loaded late, because a hook gives a payload and needs none of it. */
async function openAlerts(stateFolder: string): Promise<(Scope & { id: string })[]> {
  return (await import("../../worker/snapshot.ts")).snapshot(stateFolder).waiting;
}

/** `status` shows one id for each session, so an id stands for all that its session waits for. */
async function scopeOfAlert(stateFolder: string, given: string): Promise<Scope> {
  const matches = (await openAlerts(stateFolder)).filter(({ id }) => given && id.startsWith(given.toLowerCase()));
  if (matches.length === 0) throw new Error(`no open alert has the id "${given}": see beckon status`);
  if (matches.length > 1) throw new Error(`"${given}" fits ${matches.length} alerts: give more of the id`);
  return { agent: matches[0].agent, session: matches[0].session };
}

/** The end of an id, as a message shows it, or its first eight characters are enough where they fit one session. */
async function wholeSessionId(stateFolder: string, given: string): Promise<string> {
  if (!given) throw new Error("--session needs an id");
  const end = given.replace(/^(?:…|\.{3})/, "");
  const ids = new Set((await openAlerts(stateFolder)).map(({ session }) => session));
  const matches = [...ids].filter((id) =>
    (end.length === 6 && id.length > 8 && id.endsWith(end)) ||
    (given.length >= 8 && id.replace(/^session-/, "").startsWith(given))
  );
  if (ids.has(given) || matches.length === 0) return given;
  if (matches.length > 1) throw new Error(`"${given}" fits ${matches.length} sessions: give more of the id`);
  return matches[0];
}
