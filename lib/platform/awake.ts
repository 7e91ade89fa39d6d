const LONGEST_SECONDS = 600;

let needed = false;
let caffeinate: Deno.ChildProcess | undefined;

/**
 * Keeps a Mac from idle sleep while `isNeeded` stays true, for ten minutes at most. Agents keep it awake only during a
 * turn, so it would otherwise sleep before the later deliveries are due.
 */
export function keepAwake(isNeeded: boolean): void {
  if (Deno.build.os !== "darwin" || isNeeded === needed) return;
  needed = isNeeded;
  try {
    if (!needed) return caffeinate?.kill();
    const args = ["-i", "-t", String(LONGEST_SECONDS), "-w", String(Deno.pid)];
    caffeinate = new Deno.Command("caffeinate", { args, stdin: "null", stdout: "null", stderr: "null" }).spawn();
    caffeinate.unref();
  } catch {
    // It has already ended, or is missing. What a sleep delays is sent on waking.
  }
}
