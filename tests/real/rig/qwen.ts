// The real Qwen Code on the scripted model.
import { model } from "./model.ts";
import { addAgent } from "./parts.ts";
import { owning, ownTemporaryFolder } from "./service.ts";
import { windows } from "./tui.ts";

/** A step that runs a shell command. One that writes needs approval. */
export const shell = (command, description = "Run a command") => (
  { calls: [{ name: "run_shell_command", input: { command, description, is_background: false } }] }
);

/** Sets Qwen Code up in a sandbox. Use with `await using`. */
export async function qwen(box, { settings = {} } = {}) {
  const program = await addAgent(box, "qwen", "@qwen-code/qwen-code@0.24.4");
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  box.write(".qwen/settings.json", {
    security: { auth: { selectedType: "openai" } },
    general: { enableAutoUpdate: false },
    privacy: { usageStatisticsEnabled: false },
    tools: { approvalMode: "default" },
    // A suggestion is a request of its own, which would use up a step of the script.
    ui: { enableFollowupSuggestions: false },
    ...settings,
  });
  Object.assign(box.env, {
    OPENAI_API_KEY: "unused-by-the-script",
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_MODEL: "scripted",
  });
  const open = windows(box, stack.use(new AsyncDisposableStack()), /Type your message/);
  return owning(stack, {
    program,
    script,
    requests,
    /** Runs one turn of `qwen -p`. */
    headless: (prompt, ...flags) => box.run([program, "-p", prompt, ...flags]),
    tui: (...flags) => open([program, ...flags]),
  });
}
