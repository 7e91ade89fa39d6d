import { readIfThere } from "./files.ts";

/** Where a boot is known only by its time, that time moves whenever the clock is corrected. */
const CLOCK_DRIFT_SECONDS = 120;

/** Names this run of the operating system. Compare a stored one with `isThisBoot`. */
export function thisBoot(): string {
  return readIfThere("/proc/sys/kernel/random/boot_id")?.trim() ??
    String(Math.round(Date.now() / 1000 - Deno.osUptime()));
}

/** Whether the machine has not been restarted since `thisBoot` gave this. */
export function isThisBoot(stored: string): boolean {
  const current = thisBoot();
  return stored === current || Math.abs(Number(stored) - Number(current)) < CLOCK_DRIFT_SECONDS;
}

/** Tells this machine from others that share the home folder. It is safe as a file's name. */
export function thisHost(): string {
  // A Mac takes a new name from each network that it joins.
  return Deno.build.os === "darwin" ? "mac" : Deno.hostname().toLowerCase().replace(/[^\w-]/g, "_");
}
