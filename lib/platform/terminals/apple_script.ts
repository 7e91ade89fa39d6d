import { askIn } from "../kit/ask.ts";
import type { Terminal } from "../kit/view.ts";

/** The first use waits for the person to allow Automation. */
const CONSENT_MS = 30_000;

/**
 * Runs lines in an app, with the terminal's device in `wanted`. They return "shown" when they have found it.
 * This can cause a permission prompt, so it is only for going somewhere, which the person has asked for.
 */
export async function showByScript({ device, env }: Terminal, app: string, lines: string[]): Promise<boolean> {
  const script = ["on run {wanted}", `tell application id "${app}"`, ...lines, "end tell", "end run"];
  const command = ["osascript", ...script.flatMap((line) => ["-e", line]), device];
  return (await askIn(env, command, { timeout: CONSENT_MS }))?.trim() === "shown";
}
