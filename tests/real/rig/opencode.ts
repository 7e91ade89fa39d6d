// The real OpenCode, and its fork Kilo, on the scripted model.
import { model } from "./model.ts";
import { npm } from "./parts.ts";
import { deadEnd } from "./offline.ts";
import { owning, ownTemporaryFolder } from "./service.ts";
import { inShell, windows } from "./tui.ts";

/** A step that runs a shell command, which needs approval here. */
export const shell = (command) => ({ calls: [{ name: "bash", input: { command, description: "Write the marker" } }] });

export const OPENCODE_VERSION = "1.19.5";

/** The settings that put either agent on the model at `url`. */
export function settings(url) {
  const options = { baseURL: `${url}/v1`, apiKey: "unused" };
  return {
    model: "scripted/scripted",
    autoupdate: false,
    provider: { scripted: { npm: "@ai-sdk/openai-compatible", options, models: { scripted: {} } } },
    permission: { bash: "ask" },
  };
}

/** Both try to install their plugins' types and to fetch a list of models, and Kilo sends telemetry. */
export function offline(id, stack) {
  const switches = ["DISABLE_MODELS_FETCH=1", "TELEMETRY_LEVEL=off"].map((it) => `${id.toUpperCase()}_${it}`);
  return [...switches, "npm_config_offline=true", ...stack.use(deadEnd()).variables];
}

/** Sets OpenCode up in a sandbox. Use with `await using`. */
export const opencode = (box) => setUp(box, "opencode", `opencode-linux-${process.arch}`, OPENCODE_VERSION);

/** Sets Kilo up in a sandbox. Use with `await using`. */
export const kilo = (box) => setUp(box, "kilo", `@kilocode/cli-linux-${process.arch}`, "7.7.9");

async function setUp(box, id, name, version) {
  const bin = `${await npm(`${name}@${version}`, "--ignore-scripts")}/${name}/bin`;
  const program = `${bin}/${id}`;
  box.env.PATH = `${bin}:${box.env.PATH}`;
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  box.write(`.config/${id}/${id}.json`, settings(url));
  // It waits for its plugins' types to be installed, and a failed try can leave a lock that holds it for a minute.
  const dependencies = { "@opencode-ai/plugin": version, "@kilocode/plugin": version };
  box.write(`.config/${id}/package-lock.json`, { packages: { "": { dependencies } } });
  Deno.mkdirSync(`${box.home}/.config/${id}/node_modules`);
  const command = ["env", ...offline(id, stack), program];
  const open = windows(box, stack.use(new AsyncDisposableStack()), /Ask anything|ctrl\+p/);
  return owning(stack, {
    program,
    script,
    requests,
    /** Runs one turn of `run`. */
    headless: (prompt, ...flags) => box.run([...command, "run", ...flags, prompt]),
    tui: (...flags) => open([...command, ...flags]),
    /** Opens a window from a shell, which keeps the terminal when the agent has gone. */
    tuiInShell: (...flags) => open(inShell([...command, ...flags])),
  });
}
