import { WINDOWS } from "../lib/base/env.ts";

/** The signals that end a command, with the exit code that a shell gives for each. */
const ENDINGS: [Deno.Signal, number][] = WINDOWS
  ? [["SIGINT", 130]]
  : [["SIGHUP", 129], ["SIGINT", 130], ["SIGTERM", 143]];

/**
 * Runs `work`, and does what it has deferred if it throws or the person interrupts it. An interruption is only seen
 * while `work` waits, so a step without an `await` is never cut in half.
 */
export async function allOrNothing<T>(work: (undo: DisposableStack) => Promise<T>): Promise<T> {
  using undo = new DisposableStack();
  const handlers = ENDINGS.map(([signal, code]) => [signal, () => Deno.exit(code)] as const);
  const onExit = (): void => undo.dispose();
  addEventListener("unload", onExit);
  for (const [signal, handler] of handlers) Deno.addSignalListener(signal, handler);
  try {
    const result = await work(undo);
    undo.move();
    return result;
  } finally {
    for (const [signal, handler] of handlers) Deno.removeSignalListener(signal, handler);
    removeEventListener("unload", onExit);
  }
}
