// The real Codex on the scripted model.
import { sleep, until } from "../../support/sandbox.ts";
import { model } from "./model.ts";
import { addAgent } from "./parts.ts";
import { owning, ownTemporaryFolder } from "./service.ts";
import { inShell, windows } from "./tui.ts";

const settings = (box, url, extra) =>
  `${extra}
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.daemon_updates = false
features.apps = false
features.plugins = false
tui.animations = false

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

[projects.${JSON.stringify(box.project)}]
trust_level = "trusted"

[projects.${JSON.stringify(`${box.home}/elsewhere`)}]
trust_level = "trusted"
`;

/** A step that runs a shell command. With a `justification` it needs approval. */
export function shell(cmd, justification = undefined) {
  const escalation = justification && { sandbox_permissions: "require_escalated", justification };
  const input = `text(await tools.exec_command(${JSON.stringify({ cmd, ...escalation })}))`;
  return { calls: [{ name: "exec", input }] };
}

/** Sets Codex up in a sandbox. `config` is extra top-level TOML. Use with `await using`. */
export async function codex(box, { config = "" } = {}) {
  const program = await addAgent(box, "codex", "@openai/codex@0.177.4");
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  box.write(".codex/config.toml", settings(box, url, config));
  box.write(".codex/app-server-daemon/settings.json", {
    updater: { autoUpdateEnabled: false },
    shutdownGraceSeconds: 1,
  });
  box.env.SCRIPTED_KEY = "unused";
  let shared = false;
  stack.defer(() => shared && box.run([program, "app-server", "daemon", "stop"]));
  const open = windows(box, stack.use(new AsyncDisposableStack()), /›/);
  // No setting keeps a window from fetching announcements, so it gets a proxy that never answers.
  const nowhere = stack.use(Deno.listen({ hostname: "127.0.0.1", port: 0 }));
  const offline = [`HTTPS_PROXY=http://127.0.0.1:${nowhere.addr.port}`, program];
  const trust = "--dangerously-bypass-hook-trust";
  const command = ["env", ...offline, "--no-daemon", trust];
  return owning(stack, {
    program,
    /** The command line of a window that runs its own hooks. */
    command,
    script,
    requests,
    /** Runs one turn of `codex exec`. */
    headless: (prompt, ...flags) => box.run([program, "exec", "--skip-git-repo-check", trust, ...flags, prompt]),
    /** Opens a window that runs its own hooks. */
    tui: (...flags) => open([...command, ...flags]),
    tuiInShell: (...flags) => open(inShell([...command, ...flags])),
    /**
     * Opens a window on the shared background server, which is Codex's default. The first is asked for trust. It runs
     * in a shell, in the project or in `~/elsewhere`, and with more variables and arguments if those are given.
     */
    async sharedTui({ folder = box.project, variables = [], args = [] } = {}) {
      Deno.mkdirSync(folder, { recursive: true });
      const first = !shared;
      shared = true;
      const window = await open(inShell(["env", ...variables, ...offline, ...args], folder));
      if (first) {
        await window.waitFor("Trust all and continue");
        await until("the hooks to be trusted", async () => {
          const screen = await window.screen();
          // The dialog ignores keys for a moment after it appears.
          if (screen.includes("Hooks need review")) await window.press(screen.includes("› 2.") ? "Enter" : "Down");
          await sleep(500);
          return screen.includes("Ask Codex");
        });
      }
      return window;
    },
  });
}
