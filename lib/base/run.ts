export interface RunResult {
  code: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

export interface RunOptions {
  /** Text for standard input, which is otherwise closed. */
  input?: string;
  /** Variables on top of ours. One set to undefined is removed. */
  env?: Record<string, string | undefined>;
  /** Leaves ours out. */
  clearEnv?: boolean;
  cwd?: string;
  /** Milliseconds after which the child is killed. */
  timeout?: number;
  /** The timeout also kills what the child has started. The child then has no terminal. */
  group?: boolean;
}

const MAX_OUTPUT = 1 << 20;
/** How long output may go on arriving after the child's exit: a grandchild can hold the pipes for ever. */
const DRAIN_MS = 100;

/** Runs a program with no shell and a timeout. Throws `Deno.errors.NotFound` if there is no such program. */
export async function run([program, ...args]: string[], options: RunOptions = {}): Promise<RunResult> {
  const { input, cwd, timeout = 5000 } = options;
  // On Windows a detached child would open a console window for each of its own.
  const group = options.group === true && Deno.build.os !== "windows";
  const inherited = options.clearEnv ? {} : Deno.env.toObject();
  const env = Object.entries({ ...inherited, ...options.env }).filter(([, value]) => value !== undefined);
  const child = new Deno.Command(program, {
    args,
    cwd,
    detached: group,
    clearEnv: true,
    env: Object.fromEntries(env) as Record<string, string>,
    stdin: input === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    try {
      Deno.kill(group ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has just exited by itself.
    }
  }, timeout);
  // A program may exit without reading its input. Its exit code tells the rest.
  if (input !== undefined) new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const stop = new AbortController();
  const output = Promise.all([collect(child.stdout, stop.signal), collect(child.stderr, stop.signal)]);
  const { code } = await child.status;
  clearTimeout(deadline);
  const drain = setTimeout(() => stop.abort(), DRAIN_MS);
  const [stdout, stderr] = await output;
  clearTimeout(drain);
  return { code, stdout, stderr, timedOut };
}

async function collect(stream: ReadableStream<Uint8Array>, stop: AbortSignal): Promise<string> {
  const reader = stream.getReader();
  stop.addEventListener("abort", () => reader.cancel());
  const decoder = new TextDecoder();
  let text = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    if (text.length < MAX_OUTPUT) text += decoder.decode(read.value, { stream: true });
  }
  return text;
}
