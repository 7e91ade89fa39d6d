import { fingerprint } from "../agents/kit/values.ts";
import type { Locations } from "../base/locations.ts";
import type { Signal } from "../model/signal.ts";
import { summarise } from "../summary/summarise.ts";
import { originOf } from "./origin.ts";

/** What `beckon notify` can say, and the kind of alert that each word raises. */
export const MANUAL_KINDS = { done: "done", waiting: "question", failed: "failed" } as const;

/**
 * The signal of `beckon notify`. In a named session it replaces that session's last one, and ends when the session's
 * person is back. Without one it stands alone, so one script's alert never cancels another's.
 */
export function manualSignal(
  locations: Locations,
  word: keyof typeof MANUAL_KINDS,
  message: string,
  { agent = "Beckon", session }: { agent?: string; session?: string } = {},
): Signal {
  const at = Date.now();
  const key = fingerprint(word, message);
  const raise = {
    kind: MANUAL_KINDS[word],
    key,
    summary: summarise(message),
    slot: "manual",
    deliberate: true,
    fromScript: true,
  };
  return {
    agent: summarise(agent) ?? "Beckon",
    session: session ?? fingerprint(key, at, Deno.pid),
    at,
    // An agent that runs this command goes on working, which must not cancel it.
    raises: [{ ...raise, ends: { prompt: 0, left: 0 } }],
    origin: originOf({ folder: Deno.cwd() }, locations, Deno.ppid),
  };
}
