// The real Reasonix on the scripted model.
import { model } from "./model.ts";
import { addAgent, debian } from "./parts.ts";
import { owning, ownTemporaryFolder } from "./service.ts";
import { inShell, windows } from "./tui.ts";

const settings = (url) =>
  `default_model = "scripted"
telemetry.cli_metrics = "off"
desktop.check_updates = false

[[providers]]
name = "scripted"
kind = "openai"
base_url = "${url}/v1"
model = "scripted"
api_key_env = "SCRIPTED_KEY"
context_window = 128000
`;

/** A step that runs a shell command. With a `justification` it needs approval. */
export function shell(command, justification = undefined) {
  const outside = justification && { additional_write_dirs: ["~/outside"], justification };
  return { calls: [{ name: "bash", input: { command, description: "Run a command", ...outside } }] };
}

/** Sets Reasonix up in a sandbox. Use with `await using`. */
export async function reasonix(box) {
  await debian("bubblewrap");
  const program = await addAgent(box, "reasonix", "reasonix@1.38.11");
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  box.write(".reasonix/config.toml", settings(url));
  // Reasonix takes the nearest folder with a .git for its project, and a sandbox can leave an empty one in /tmp.
  Deno.mkdirSync(`${box.project}/.git`, { recursive: true });
  box.write(".reasonix/.env", "SCRIPTED_KEY=unused\n");
  Object.assign(box.env, { DO_NOT_TRACK: "1", REASONIX_TELEMETRY: "0" });
  const open = windows(box, stack.use(new AsyncDisposableStack()), "· ready ·");
  const mode = ["--permission-mode", "workspace-write"];
  return owning(stack, {
    program,
    script,
    requests,
    /** Runs one turn of `reasonix run`. */
    headless: (prompt) => box.run([program, "run", ...mode, prompt]),
    tui: () => open([program, ...mode]),
    tuiInShell: () => open(inShell([program, ...mode])),
  });
}
