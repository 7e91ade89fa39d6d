import { inFolderOf } from "../../base/files.ts";
import { run, type RunOptions } from "../../base/run.ts";
import type { Outcome } from "../../model/outcome.ts";
import type { ProgramRequest } from "../kit/channel.ts";

const QUEUE_POLL = 50;
/** How many timeouts' worth a request waits for its turn. */
const QUEUE_PATIENCE = 4;

/** Runs the first of the programs that works. `variables` and a program's own are its whole environment. */
export async function runFirst(
  { programs, missing, queue }: ProgramRequest,
  timeout: number,
  variables: RunOptions["env"],
): Promise<Outcome> {
  using turn = queue === undefined ? undefined : await takeTurn(queue, timeout * QUEUE_PATIENCE);
  if (turn === null) return { status: "failed", fault: "timeout", reason: "its turn never came", retryAfter: 0 };
  let failure: string | undefined;
  for (const { command, input, env, complaint, receipt, explain, unconfirmed } of programs) {
    const name = command[0].split(/[\\/]/).at(-1);
    try {
      const result = await run(command, { input, env: { ...variables, ...env }, clearEnv: true, timeout, group: true });
      const { code, stdout, stderr, timedOut } = result;
      if (timedOut) {
        // It may have done its job before it hung, so nothing else is tried.
        const reason = explain?.(result) ?? `${name} hung for ${timeout / 1000} s`;
        return { status: "failed", fault: "timeout", reason, inDoubt: true };
      }
      const complained = complaint?.exec(stderr)?.[0];
      if (code === 0 && !complained) {
        // If this one may have shown nothing, the cure for the one before it still matters.
        const doubt = unconfirmed && { unconfirmed: failure ? `${failure}. ${unconfirmed}` : unconfirmed };
        return { status: "sent", answer: `${name} succeeded`, receipt: receipt?.(stdout), ...doubt };
      }
      const reason = complained ?? (stderr.trim() || "no reason given");
      failure ??= explain?.(result) ?? `${name} ${code ? `exited with ${code}` : "failed"}: ${reason}`;
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) failure ??= `cannot start ${name}: ${(error as Error).message}`;
    }
  }
  return { status: "failed", fault: "program", reason: failure ?? missing };
}

// A file lock, so that it holds between the worker and `beckon test`, and ends with a process that is killed.
async function takeTurn(path: string, patience: number): Promise<Deno.FsFile | null> {
  const file = inFolderOf(path, () => Deno.openSync(path, { create: true, write: true, mode: 0o600 }));
  for (let waited = 0; waited < patience; waited += QUEUE_POLL) {
    if (file.tryLockSync(true)) return file;
    await new Promise((resolve) => setTimeout(resolve, QUEUE_POLL));
  }
  file.close();
  return null;
}
