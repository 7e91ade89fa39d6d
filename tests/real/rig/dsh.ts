// The real dsh on the scripted model. Its web interface is driven through the API that the browser uses.
import { createHash } from "node:crypto";
import { until } from "../../support/sandbox.ts";
import { model } from "./model.ts";
import { addAgent, cached, debian, must, npm } from "./parts.ts";
import { freePort, owning, ownTemporaryFolder, service } from "./service.ts";

// Left free, this dsh resolves newer cordis packages, and its web server dies at start for want of a service.
const DSH = JSON.stringify({
  dependencies: { "@deepseek-ai/dsh": "0.1.0-rc.8" },
  pnpm: {
    overrides: {
      "@deepseek-ai/cordis": "4.0.1",
      "@deepseek-ai/cordis-plugin-group": "1.0.1",
      "@deepseek-ai/cordis-plugin-hmr": "1.0.16",
      "@deepseek-ai/cordis-plugin-include": "1.0.6",
      "@deepseek-ai/cordis-plugin-loader": "1.0.2",
      "@deepseek-ai/cordis-plugin-timer": "1.1.3",
    },
  },
});

// npm takes minutes to resolve dsh's tree, and pnpm seconds.
async function installDsh(node) {
  const pnpm = `${await npm("pnpm@10.34.11")}/.bin/pnpm`;
  const folder = await cached(`dsh-${createHash("sha256").update(DSH).digest("hex").slice(0, 8)}`, async (cwd) => {
    Deno.mkdirSync(cwd);
    Deno.writeTextFileSync(`${cwd}/package.json`, DSH);
    await must([pnpm, "install", "--config.node-linker=hoisted"], {
      cwd,
      env: { PATH: `${node}:${Deno.env.get("PATH")}` },
    });
  });
  return `${folder}/node_modules`;
}

/** A step that runs a shell command. With a `justification` it needs approval. */
export function shell(command, justification = undefined) {
  const escalation = justification && { sandbox_permissions: "danger-full-access", justification };
  return { calls: [{ name: "bash", input: { command, description: "Run a command", ...escalation } }] };
}

async function web(box, program, stack) {
  const port = freePort();
  const api = `127.0.0.1:${port}/api`;
  async function post(path, body) {
    const headers = { "content-type": "application/json" };
    return (await fetch(`http://${api}/${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  }
  async function call(method, payload) {
    const { result } = await post(method, { type: "client-request", rpcId: crypto.randomUUID(), method, payload });
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`);
    return result.value;
  }
  const command = [program, "web", "--no-open", "--host", "127.0.0.1", "--port", String(port)];
  const server = stack.use(service(command, box.env, { cwd: box.project }));
  await server.ready(() => call("session.list", {}).catch(() => false));
  const { sessionId } = await call("session.create", { cwd: box.project });

  const unread = [];
  const socket = new WebSocket(`ws://${api}/events.mux`);
  socket.onmessage = ({ data }) => unread.push(JSON.parse(data));
  stack.defer(() => socket.close());
  await server.ready(() => socket.readyState === WebSocket.OPEN);
  /** Takes the next message of this type that is about our session. */
  const next = (type) =>
    until(`dsh's ${type}`, () => {
      const at = unread.findIndex(({ payload }) =>
        payload.sessionId === sessionId && (payload.event ?? payload).type === type
      );
      return at >= 0 && unread.splice(at, 1)[0];
    });
  const respond = (rpcId, value) =>
    post("respond", { type: "client-response", rpcId, result: { ok: true, value: { sessionId, ...value } } });

  return {
    kill: () => server.child.kill("SIGKILL"),
    submit: (text) => call("session.prompt", { sessionId, mode: "queue", content: [{ type: "text", text }] }),
    /** Waits for an approval dialog, and returns the function that allows it. */
    async approval() {
      const { rpcId, payload: { approvalId } } = await next("approval/requested");
      return () => respond(rpcId, { approvalId, outcome: "allowed-once" });
    },
    /** Waits for a question, and returns the function that picks its first option. */
    async question() {
      const { rpcId, payload: { questions } } = await next("question/requested");
      const answers = questions.map(({ id, options }) => ({ id, selected: [options[0].label] }));
      return () => respond(rpcId, { answer: { answers } });
    },
    /** Waits for the turn to end, and returns how: `completed`, `aborted` or `error`. */
    ended: async () => (await next("turn/end")).payload.event.data.reason.kind,
  };
}

/** Sets dsh up in a sandbox. Use with `await using`. */
export async function dsh(box) {
  await debian("bubblewrap");
  const program = await addAgent(box, "dsh", installDsh);
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  Object.assign(box.env, {
    DEEPSEEK_BASE_URL: url,
    DEEPSEEK_API_KEY: "unused",
    DO_NOT_TRACK: "1",
    DSH_TELEMETRY_DISABLED: "1",
  });
  const servers = stack.use(new AsyncDisposableStack());
  return owning(stack, {
    program,
    script,
    requests,
    /** Runs one turn of the headless profile. */
    headless: (prompt) => box.run([program, "--profile", "headless", prompt]),
    /** Starts `dsh web` with one session. */
    web: () => web(box, program, servers),
  });
}
