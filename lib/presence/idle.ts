import type { Place } from "../signal.ts";
import { ask } from "./ask.ts";

/** Milliseconds since the person last touched this machine: Infinity when it is locked, undefined when unknown. */
export async function idleTime(place: Place): Promise<number | undefined> {
  const monitor = "org.gnome.Mutter.IdleMonitor";
  const call = ["-d", monitor, "-o", "/org/gnome/Mutter/IdleMonitor/Core", "-m", `${monitor}.GetIdletime`];
  const reply = (await ask(["gdbus", "call", "--session", ...call], { env: place.env }))?.match(/ (\d+),/);
  return reply ? Number(reply[1]) : undefined;
}
