import { wide } from "./wide.ts";

const CREATE_NEW_PROCESS_GROUP = 0x200;
const CREATE_UNICODE_ENVIRONMENT = 0x400;
const CREATE_BREAKAWAY_FROM_JOB = 0x100_0000;
const CREATE_NO_WINDOW = 0x800_0000;
const STARTF_USESTDHANDLES = 0x100;
const STARTUPINFO_BYTES = 104;
const STARTUPINFO_FLAGS_AT = 60;

/**
 * Starts a program, by its full path, that outlives this process. `env` is its whole environment.
 *
 * Deno's `detached` will not do: it leaves the child with no console, so Windows opens a visible one for each program
 * that the child runs, and it passes on every inheritable handle, among which may be a pipe that the agent waits on.
 * This child gets no handle, and a console without a window, which its own children share.
 */
export function startHidden(command: string[], cwd: string, env: Record<string, string>): void {
  const kernel = Deno.dlopen("kernel32.dll", {
    CreateProcessW: {
      parameters: ["buffer", "buffer", "pointer", "pointer", "i32", "u32", "buffer", "buffer", "buffer", "buffer"],
      result: "i32",
    },
    CloseHandle: { parameters: ["u64"], result: "i32" },
  });
  const { CreateProcessW, CloseHandle } = kernel.symbols;
  const line = command.map(quoteArgument).join(" ");
  // Windows wants them in the order of their names, each ended by a null, and one more null after the last.
  const names = Object.keys(env).sort((a, b) => a.toUpperCase() < b.toUpperCase() ? -1 : 1);
  const variables = wide(names.map((name) => `${name}=${env[name]}\0`).join(""));
  const startup = new Uint32Array(STARTUPINFO_BYTES / 4);
  startup[0] = STARTUPINFO_BYTES;
  // With null handles. Otherwise ours can be duplicated for the child, inherited or not.
  startup[STARTUPINFO_FLAGS_AT / 4] = STARTF_USESTDHANDLES;
  // The handles of the process and of its thread, then their ids.
  const created = new BigUint64Array(3);
  const create = (flags: number): number =>
    CreateProcessW(wide(command[0]), wide(line), null, null, 0, flags, variables, wide(cwd), startup, created);
  const hidden = CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT;
  // An agent may end its hook's whole job. A job that allows no leaving refuses the first call.
  const started = create(hidden | CREATE_BREAKAWAY_FROM_JOB) || create(hidden);
  if (started) created.subarray(0, 2).forEach((handle) => CloseHandle(handle));
  kernel.close();
  if (!started) throw new Error(`Cannot start "${command[0]}" in "${cwd}"`);
}

/** One argument as the C runtime reads it back: backslashes are doubled only before a quote. */
function quoteArgument(argument: string): string {
  return `"${argument.replace(/(\\*)("|$)/g, (_, slashes, quote) => slashes + slashes + (quote && '\\"'))}"`;
}
