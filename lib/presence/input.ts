import type { Place } from "../signal.ts";
import { ttyOf } from "./terminal.ts";

/** The latest input to the agent's terminal after `since`. With `key` false it may be only a focus report. */
export async function lastInput(place: Place, since: number): Promise<{ at: number; key: boolean } | undefined> {
  const tty = await ttyOf(place.pid);
  const at = tty && (await Deno.stat(tty).catch(() => undefined))?.atime?.getTime();
  return at && at > since ? { at, key: false } : undefined;
}
