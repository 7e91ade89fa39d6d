// A scratch home with an empty environment, in which Beckon runs as real processes.
import { fileURLToPath } from "node:url";
import { run } from "../../lib/base/run.ts";
import { isTurnRunning } from "../../lib/policy/turns.ts";
import { readHistory } from "../../lib/store/history_reader.ts";
import { spooledFiles } from "../../lib/store/spool_reader.ts";
import { readState } from "../../lib/store/state_file.ts";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

// Shared with the children, so that they find the packages without a network.
const DENO_DIR = JSON.parse((await run([Deno.execPath(), "info", "--json"])).stdout).denoDir;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Polls until `check` returns something truthy, and returns that. */
export async function until(what, check, timeout = 30_000) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(25)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

/** A loopback server that keeps what it is sent. Use with `await using`. */
export function receiver(respond = (_request) => new Response("{}")) {
  const requests = [];
  const stop = new AbortController();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} },
    async (incoming) => {
      const text = await incoming.text();
      const json = incoming.headers.get("content-type")?.includes("json") ? JSON.parse(text) : undefined;
      const { method, headers } = incoming;
      const request = { at: Date.now(), method, url: new URL(incoming.url), headers, text, json };
      requests.push(request);
      return respond(request);
    },
  );
  const bodies = (type) => requests.map(({ json }) => json).filter((json) => json?.type === type);
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    requests,
    /** The bodies of the webhook's alerts. */
    alerts: () => bodies("alert"),
    resolved: () => bodies("resolved"),
    async [Symbol.asyncDispose]() {
      stop.abort();
      await server.finished;
    },
  };
}

function onlyWatches(stateFolder) {
  if (spooledFiles(stateFolder).length > 0) return false;
  const { wakeAt, sessions = {} } = readState(stateFolder).value ?? {};
  const deliveries = Object.values(sessions).flatMap(({ raises }) => raises.flatMap(({ deliveries }) => deliveries));
  const isSending = deliveries.some(({ status }) => status === "sending" || status === "withdrawing");
  return wakeAt === undefined && !isSending && Object.values(sessions).some(isTurnRunning);
}

/** A scratch home, holding `config` as its notify.json if one is given. Use with `await using`. */
export function sandbox(config = undefined, { name = "home" } = {}) {
  const top = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "beckon-" }));
  const home = `${top}/${name}`;
  const project = `${home}/project`;
  Deno.mkdirSync(project, { recursive: true });
  const SystemRoot = Deno.env.get("SystemRoot");
  const windows = Deno.build.os === "windows" && { USERPROFILE: home, SystemRoot, PATH: `${SystemRoot}\\System32` };
  // A Mac's own osascript and say would put a real banner on the developer's screen, and speak.
  const PATH = `${ROOT}tests/support/silent_mac:/usr/bin:/bin`;
  const box = {
    home,
    project,
    state: `${home}/.local/state/beckon`,
    configFile: `${home}/.config/beckon/notify.json`,
    /** The whole environment of what runs here. Tests may add to it. */
    env: { HOME: home, PATH, LANG: "C.UTF-8", DENO_DIR, DENO_NO_UPDATE_CHECK: "1", ...windows },
    /** Writes a file, by its path from the home or an absolute one. Anything but a string is written as JSON. */
    write(path, content) {
      const full = path.startsWith(top) ? path : `${home}/${path}`;
      Deno.mkdirSync(full.slice(0, full.lastIndexOf("/")), { recursive: true });
      Deno.writeTextFileSync(full, typeof content === "string" ? content : JSON.stringify(content, null, 2));
      return full;
    },
    configure: (content) => box.write(box.configFile, content),
    /** Runs any program. Takes the options of `run`. */
    run(command, options = {}) {
      const nothing = Object.fromEntries(Object.keys(Deno.env.toObject()).map((key) => [key, undefined]));
      const env = { ...nothing, ...box.env, ...options.env };
      return run(command, { cwd: project, timeout: 120_000, ...options, env });
    },
    /** Starts a program whose input stays open until `finish` has written its last text and closed it. */
    spawn([program, ...args], options = {}) {
      const streams = { stdin: "piped", stdout: "piped", stderr: "piped" };
      const command = new Deno.Command(program, {
        args,
        cwd: project,
        clearEnv: true,
        env: box.env,
        ...streams,
        ...options,
      });
      const child = command.spawn();
      const input = child.stdin.getWriter();
      const write = (data) => input.write(typeof data === "string" ? new TextEncoder().encode(data) : data);
      async function finish(data = "") {
        // The program may have left without reading it all.
        await write(data).then(() => input.close()).catch(() => {});
        const { stdout, stderr, code, signal } = await child.output();
        return { code, signal, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
      }
      return { child, write, finish };
    },
    /** Runs a script of the checkout, by its path from the root. */
    script: (path, args = [], options = {}) => box.run([Deno.execPath(), "run", "-A", ROOT + path, ...args], options),
    beckon: (args, options = {}) => box.script("scripts/main.ts", args, options),
    hook(agent, payload, options = {}) {
      const input = typeof payload === "string" ? payload : JSON.stringify(payload);
      return box.script("scripts/hook.ts", [agent], { input, ...options });
    },
    /** The history, oldest first. */
    history: () => [...readHistory(box.state)].reverse(),
    /** The ids of the workers that serve this home. Empty on Windows. */
    async workers() {
      if (windows) return [];
      const { stdout } = await run(["ps", "-axww", "-o", "pid=,args="]);
      const ours = stdout.split("\n").filter((line) => /worker\S* --state-dir /.test(line) && line.includes(top));
      return ours.map((line) => parseInt(line));
    },
    /** Waits until nothing is pending: the last worker has left, or stays only to watch a turn. */
    settled: (timeout = undefined) =>
      until("the worker to finish", async () => !(await box.workers()).length || onlyWatches(box.state), timeout)
        .catch((error) => {
          throw new Error(`${error.message}. Its state: ${JSON.stringify(readState(box.state).value)}`);
        }),
    workersGone: (timeout = undefined) =>
      until("the worker to exit", async () => !(await box.workers()).length, timeout),
    async [Symbol.asyncDispose]() {
      for (const pid of await box.workers()) await run(["kill", "-KILL", String(pid)]);
      await box.workersGone();
      // Windows keeps the folder for as long as a worker runs from it.
      const remove = () => Deno.remove(top, { recursive: true });
      await (windows ? until("the worker to exit", () => remove().then(() => true, () => false)) : remove());
    },
  };
  if (config !== undefined) box.configure(config);
  return box;
}
