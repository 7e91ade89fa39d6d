// Shows an alert climbing the tiers and another being cancelled, with the real hook and worker in a scratch home.
import { run } from "../lib/base/run.ts";
import { readHistory } from "../lib/store/history_reader.ts";
import { tryLock } from "../lib/store/lock.ts";

const TIERS = { "banner": 1, "phone": 3, "team-chat": 6 };

const home = Deno.makeTempDirSync({ prefix: "beckon-demo-" });
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
let start = performance.now();

function show(who: string, what: string): void {
  console.log(`${((performance.now() - start) / 1000).toFixed(1).padStart(5)} s  ${who.padEnd(10)} ${what}`);
}

const receiver = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
  const { type, title, body } = await request.json();
  show(new URL(request.url).pathname.slice(1), type === "alert" ? `${title}  ${body}` : "taken back");
  return new Response();
});

const channels = Object.entries(TIERS).map(([name, delay]) => {
  return [name, { type: "webhook", url: `http://127.0.0.1:${receiver.addr.port}/${name}`, delay }];
});
Deno.writeTextFileSync(`${home}/notify.json`, JSON.stringify({ channels: Object.fromEntries(channels) }));

async function hook(agent: string, payload: object): Promise<void> {
  const script = new URL("../scripts/hook.ts", import.meta.url).href;
  const ours = Object.keys(Deno.env.toObject()).filter((name) =>
    /^(BECKON|AI_NOTIFY|CC_NOTIFY|CLAUDE|CODEX)/.test(name)
  );
  const env = {
    ...Object.fromEntries(ours.map((name) => [name, undefined])),
    NO_PROXY: "127.0.0.1",
    no_proxy: undefined,
  };
  // Claude Code's variable names the agent's process. Naming none keeps keys in this terminal from counting.
  const options = { input: JSON.stringify(payload), env: { ...env, CLAUDE_PID: "1", BECKON_AGENT_PID: "1" } };
  await run([Deno.execPath(), "run", "-A", script, agent, "--home", home], options);
}

/** Waits for the worker to leave, which it does when nothing is pending. */
async function settled(): Promise<void> {
  let lock;
  do await pause(500); while (!(lock = tryLock(`${home}/state`)));
  lock.close();
}

// The worker's first start fetches its packages, which would make the first banner look late.
await run([Deno.execPath(), "cache", new URL("../scripts/worker.ts", import.meta.url).href], { timeout: 120_000 });

console.log("A loopback receiver stands in for a banner at 1 s, a phone at 3 s and a team chat at 6 s.");
console.log("\nCodex finishes a turn, and nobody comes back.\n");
start = performance.now();
const done = { session_id: "first", cwd: "/work/shop", last_assistant_message: "Fixed the checkout bug." };
await hook("codex", { ...done, hook_event_name: "Stop" });
show("Codex", "stops");
await settled();

console.log("\nClaude Code asks for approval, and gets it after the banner.\n");
start = performance.now();
const tool_input = { command: "make migrate", description: "Run the migration" };
const call = { session_id: "second", cwd: "/work/api", tool_name: "Bash", tool_input };
await hook("claude", { ...call, hook_event_name: "PermissionRequest" });
show("Claude", "asks");
await pause(2000);
show("you", "approve");
await hook("claude", { ...call, hook_event_name: "PostToolUse" });
await settled();

const history = [...readHistory(`${home}/state`)].reverse();
for (const { type, channel, reason } of history) if (type === "cancelled") show(channel!, `never sent: ${reason}`);
await receiver.shutdown();
Deno.removeSync(home, { recursive: true });
if (!history.some(({ type }) => type === "sent")) throw new Error("The demo delivered nothing");
console.log("\nNothing is pending, so no process of Beckon's is left.");
