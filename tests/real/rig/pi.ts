// The real pi on the scripted model. Its approvals, questions and subagents are the examples in its own package.
import { dirname } from "node:path";
import { model } from "./model.ts";
import { deadEnd } from "./offline.ts";
import { addAgent, npm } from "./parts.ts";
import { owning, ownTemporaryFolder } from "./service.ts";
import { inShell, windows } from "./tui.ts";

const PACKAGE = "@earendil-works/pi-coding-agent";
const EXAMPLES = ["permission-gate.ts", "question.ts", "subagent/index.ts"];

/** A step that runs a shell command. The example asks for approval only if a command looks dangerous. */
export const shell = (command) => ({ calls: [{ name: "bash", input: { command: `${command}; rm -rf ./build` } }] });

/** Sets pi up in a sandbox. Use with `await using`. */
export async function pi(box) {
  const program = await addAgent(box, "pi", () => npm(`${PACKAGE}@1.11.0`, "--ignore-scripts"));
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  const scripted = { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: "unused", models: [{ id: "scripted" }] };
  box.write(".pi/agent/models.json", { providers: { scripted } });
  box.write(".pi/agent/settings.json", { defaultProvider: "scripted", defaultModel: "scripted" });
  box.write(".pi/agent/agents/worker.md", "---\nname: worker\ndescription: Works\n---\nWork.\n");
  const command = ["env", "PI_OFFLINE=1", ...stack.use(deadEnd()).variables, program];
  const examples = EXAMPLES.flatMap((name) => ["-e", `${dirname(program)}/../${PACKAGE}/examples/extensions/${name}`]);
  const open = windows(box, stack.use(new AsyncDisposableStack()), /\d%.*scripted/);
  return owning(stack, {
    program,
    script,
    requests,
    /** Runs one turn of `pi -p`. */
    headless: (prompt, ...flags) => box.run([...command, ...flags, "-p", prompt]),
    tui: (...flags) => open([...command, ...examples, ...flags]),
    /** Opens a window from a shell, which keeps the terminal when the agent has gone. */
    tuiInShell: (...flags) => open(inShell([...command, ...flags])),
  });
}
