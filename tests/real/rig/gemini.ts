// The real Gemini CLI on the scripted model.
import { model } from "./model.ts";
import { addAgent } from "./parts.ts";
import { owning, ownTemporaryFolder } from "./service.ts";
import { windows } from "./tui.ts";

/** A step that runs a shell command. One that writes needs approval. */
export const shell = (command, description = "Run a command") => (
  { calls: [{ name: "run_shell_command", input: { command, description } }] }
);

/** Sets Gemini CLI up in a sandbox. Use with `await using`. */
export async function gemini(box, { settings = {} } = {}) {
  const program = await addAgent(box, "gemini", "@google/gemini-cli@0.72.0");
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  box.write(".gemini/settings.json", {
    security: { auth: { selectedType: "gemini-api-key" } },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    model: { name: "gemini-2.5-pro" },
    ...settings,
  });
  box.write(".gemini/trustedFolders.json", { [box.project]: "TRUST_FOLDER" });
  Object.assign(box.env, { GEMINI_API_KEY: "unused-by-the-script", GOOGLE_GEMINI_BASE_URL: url });
  const open = windows(box, stack.use(new AsyncDisposableStack()), /Type your message/);
  return owning(stack, {
    program,
    script,
    requests,
    /** Runs one turn of `gemini -p`. */
    headless: (prompt, ...flags) => box.run([program, "-p", prompt, ...flags]),
    tui: (...flags) => open([program, ...flags]),
  });
}
