// Records the real Codex into tests/fixtures/codex: its hooks, its session files and what the person did, on one clock.
//
//   deno run -A --no-check tests/recorder/codex.ts [SCENE...]
import { relative } from "node:path";
import { codex } from "../real/rig/codex.ts";
import { ROOT, sandbox, sleep, until } from "../support/sandbox.ts";
import { SCENES } from "./codex_scenes.ts";

const EVENTS = (
  "SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse Stop Interrupt PreCompact PostCompact " +
  "SubagentStart SubagentStop SessionEnd"
).split(" ");

// Legacy `notify` gets its payload as an argument, and a hook on its input.
const LOGGER = `at=$(date +%s%3N)
printf '{"at":%s,"payload":%s}\\n' "$at" "\${1:-$(cat)}" >> "$HOME/hooks.jsonl"
`;

/** Records and fields that hold Codex's own instructions, its descriptions of the sandbox, or its bookkeeping. */
const BULK = new Set(
  (
    "world_state token_usage_record base_instructions developer_instructions permission_profile " +
    "file_system_sandbox_policy replacement_history metadata total_token_usage last_token_usage"
  ).split(" "),
);
const LONGEST_TEXT = 400;

const jsonLines = (path) => Deno.readTextFileSync(path).split("\n").filter(Boolean).map((line) => JSON.parse(line));

function* filesUnder(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    yield* isDirectory ? filesUnder(`${folder}/${name}`) : [`${folder}/${name}`];
  }
}

/** Codex also tells the model its rules and its surroundings, in messages that nobody typed. */
function isBulk({ type, payload }) {
  if (BULK.has(type) || payload?.role === "developer") return true;
  return payload?.role === "user" && /^<environment_context>/.test(payload.content[0].text);
}

/** Each line of the rollouts and of the threads' names, at the time that Codex wrote into it. */
function sessionFiles(codexHome) {
  const files = [...filesUnder(codexHome)].filter((path) => /\/(rollout-.*|session_index)\.jsonl$/.test(path));
  return files.flatMap((path) =>
    jsonLines(path).filter((record) => !isBulk(record)).map((payload) => (
      {
        at: Date.parse(payload.timestamp ?? payload.updated_at),
        event: "write",
        file: relative(codexHome, path),
        payload,
      }
    ))
  );
}

function trimmed(key, value) {
  if (BULK.has(key)) return undefined;
  return typeof value === "string" && value.length > LONGEST_TEXT ? `${value.slice(0, 60)}…` : value;
}

async function record({ config = "", play }) {
  await using box = sandbox();
  const logger = box.write("log.sh", LOGGER);
  const log = box.write("hooks.jsonl", "");
  const entry = [{ hooks: [{ type: "command", command: `sh ${logger}`, timeout: 3 }] }];
  box.write(".codex/hooks.json", { hooks: Object.fromEntries(EVENTS.map((event) => [event, entry])) });
  await using agent = await codex(box, { config: `notify = ["sh", "${logger}"]\n${config}` });

  const hooks = () =>
    jsonLines(log).map(({ at, payload }) => ({ at, event: payload.hook_event_name ?? "notify", payload }));
  const actions = [];
  await play({
    ...agent,
    box,
    /** Waits until a hook has fired this many times in all. */
    fired: (event, count = 1) =>
      until(`${event} ${count}`, () => hooks().filter((it) => it.event === event).length >= count, 150_000),
    /** The person takes `pause` milliseconds to react, and then acts. */
    async person(pause, did, act) {
      await sleep(pause);
      await act();
      actions.push({ at: Date.now(), event: "person", payload: { did } });
    },
  });
  // Legacy `notify` and the rollout's last line come just after a turn's last hook.
  await sleep(1000);

  const lines = [...sessionFiles(`${box.home}/.codex`), ...hooks(), ...actions].sort((a, b) => a.at - b.at);
  return lines.map(({ at, ...line }) => JSON.stringify({ at_ms: at - lines[0].at, ...line }, trimmed) + "\n").join("")
    .replaceAll(box.home, "/home/dev");
}

for (const name of Deno.args.length ? Deno.args : Object.keys(SCENES)) {
  Deno.writeTextFileSync(`${ROOT}tests/fixtures/codex/${name}.jsonl`, await record(SCENES[name]));
  console.log(`Recorded ${name}`);
}
