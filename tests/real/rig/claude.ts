// The real Claude Code on the scripted model.
import { model } from "./model.ts";
import { addAgent } from "./parts.ts";
import { owning, ownTemporaryFolder } from "./service.ts";
import { inShell, windows } from "./tui.ts";

const KEY = "unused-by-the-script";

/** A step that runs a shell command. One that writes needs approval. */
export const shell = (command, description = "Run a command") => (
  { calls: [{ name: "Bash", input: { command, description } }] }
);

/** Sets Claude Code up in a sandbox. Use with `await using`. */
export async function claude(box) {
  const program = await addAgent(box, "claude", "@anthropic-ai/claude-code@2.1.358");
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  // The answers to the dialogs of a first start.
  box.write(".claude.json", {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY], rejected: [] },
    projects: { [box.project]: { hasTrustDialogAccepted: true } },
  });
  Object.assign(box.env, {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false",
    CLAUDE_CODE_MAX_RETRIES: "0",
    DISABLE_AUTOUPDATER: "1",
  });
  const open = windows(box, stack.use(new AsyncDisposableStack()), /❯/);
  const manual = [program, "--permission-mode", "manual"];
  return owning(stack, {
    program,
    script,
    requests,
    /** Runs one turn of `claude -p`. */
    headless: (prompt, ...flags) => box.run([...manual, "-p", prompt, ...flags]),
    tui: (...flags) => open([...manual, ...flags]),
    tuiInShell: (...flags) => open(inShell([...manual, ...flags])),
  });
}
