import { run, type RunOptions } from "../../base/run.ts";

/** What a program prints, or undefined if it is missing, fails or hangs: for presence, all three mean "unknown". */
export async function ask(command: string[], options: RunOptions = {}): Promise<string | undefined> {
  const result = await run(command, { timeout: 2000, ...options }).catch(() => undefined);
  return result?.code === 0 ? result.stdout : undefined;
}
