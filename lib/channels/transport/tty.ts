import { closeSync, constants, openSync, writeSync } from "node:fs";
import type { Outcome } from "../../model/outcome.ts";
import type { TerminalRequest } from "../kit/channel.ts";

const POLL = 50;

/** Writes to every device. One that takes the text is enough. */
export async function writeToTerminals({ devices, text, receipt }: TerminalRequest, timeout: number): Promise<Outcome> {
  const bytes = new TextEncoder().encode(text);
  const results = await Promise.allSettled(devices.map((device) => write(device, bytes, timeout)));
  const reached = devices.filter((_, index) => results[index].status === "fulfilled");
  const unconfirmed = "the terminal does not say whether it showed it";
  if (reached.length > 0) return { status: "sent", answer: `written to ${reached.join(", ")}`, receipt, unconfirmed };
  const why = (results[0] as PromiseRejectedResult).reason.message;
  return { status: "failed", fault: "program", reason: `cannot write to the terminal: ${why}` };
}

// Deno.open has neither flag. Without O_NOCTTY the worker, which leads its own session, could adopt the terminal and
// die with it. Without O_NONBLOCK a stalled SSH link or Ctrl-S would hold the write for ever.
async function write(device: string, bytes: Uint8Array, timeout: number): Promise<void> {
  const file = openSync(device, constants.O_WRONLY | constants.O_APPEND | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    for (let written = 0, waited = 0; written < bytes.length;) {
      try {
        written += writeSync(file, bytes, written);
      } catch (error) {
        if ((error as { code?: string }).code !== "EAGAIN") throw error;
        if ((waited += POLL) > timeout) throw new Error(`${device} takes no output`);
        await new Promise((resolve) => setTimeout(resolve, POLL));
      }
    }
  } finally {
    closeSync(file);
  }
}
