// Long-running children of a test.
import { run } from "../../../lib/base/run.ts";
import { until } from "../../support/sandbox.ts";

/** Starts a program with exactly this environment, and keeps what it prints. Use with `await using`. */
export function service([program, ...args], env, { cwd = undefined, stdin = "null" } = {}) {
  const options = { args, env, cwd, stdin, clearEnv: true, stdout: "piped", stderr: "piped" };
  const child = new Deno.Command(program, options).spawn();
  const printed = { stdout: "", stderr: "" };
  const stop = new AbortController();
  const reading = Object.keys(printed).map((stream) => {
    const sink = new WritableStream({ write: (text) => void (printed[stream] += text) });
    // The abort is ours: a grandchild may keep the pipe open.
    return child[stream].pipeThrough(new TextDecoderStream()).pipeTo(sink, { signal: stop.signal }).catch(() => {});
  });
  let running = true;
  const exited = child.status.then(() => running = false);
  /** Polls `check`, and fails with the program's own words if it has died. */
  const ready = (check) =>
    until(`${program} to be ready`, () => {
      if (!running) throw new Error(`${program} has exited\n${printed.stdout}${printed.stderr}`);
      return check();
    }, 90_000);
  return {
    child,
    printed,
    ready,
    firstLine: () => ready(() => printed.stdout.match(/^(.+)\n/)?.[1]),
    async [Symbol.asyncDispose]() {
      if (running) child.kill();
      const force = setTimeout(() => child.kill("SIGKILL"), 5000);
      await exited;
      clearTimeout(force);
      stop.abort();
      await Promise.all(reading);
    },
  };
}

/** A loopback port that was free a moment ago, for programs that cannot pick their own. */
export function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** Gives `parts` the disposal of everything in `stack`, so that a start that fails half-way leaves nothing behind. */
export function owning(stack, parts) {
  const owned = stack.move();
  return { ...parts, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}

/** A temporary folder that goes with `stack`. */
export function scratch(stack) {
  const remove = (path) => Deno.removeSync(path, { recursive: true });
  return stack.adopt(Deno.makeTempDirSync({ prefix: "beckon-rig-" }), remove);
}

/** Waits until the programs of a closed terminal have ended, so that none writes in a folder that is being removed. */
export async function hungUp(leader) {
  async function left() {
    const { stdout } = await run(["ps", "-o", "pid=,stat=", "-s", String(leader)]);
    return stdout.split("\n").filter((line) => line && !line.includes("Z")).map((line) => line.trim().split(" ")[0]);
  }
  const gone = (timeout) => until("a closed terminal's programs to end", async () => !(await left()).length, timeout);
  await gone(5000).catch(async () => {
    await run(["kill", "-KILL", ...await left()]);
    await gone();
  });
}

/** Gives a sandbox a temporary folder of its own. Agents litter theirs, and Codex refuses a home that lies in it. */
export function ownTemporaryFolder(box) {
  box.env.TMPDIR = `${box.home}/tmp`;
  Deno.mkdirSync(box.env.TMPDIR, { recursive: true });
}
