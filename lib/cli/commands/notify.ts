import { type MANUAL_KINDS, manualSignal } from "../../hook/manual.ts";
import { submit } from "../../store/spool.ts";
import type { Invocation } from "../kit/command.ts";

/** `beckon notify`. It prints nothing, and returns as soon as the alert is spooled. */
export function notify({ args: [kind, ...words], values: { agent, session }, locations }: Invocation): void {
  submit(locations, manualSignal(locations, kind as keyof typeof MANUAL_KINDS, words.join(" "), { agent, session }));
}
