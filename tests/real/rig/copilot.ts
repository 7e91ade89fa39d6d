// The real GitHub Copilot CLI on the scripted model.
import { model } from "./model.ts";
import { addAgent, cached } from "./parts.ts";
import { owning, ownTemporaryFolder } from "./service.ts";
import { windows } from "./tui.ts";

const PACKAGE = "@github/copilot@1.0.102";
const OFFLINE = { COPILOT_OFFLINE: "true", COPILOT_AUTO_UPDATE: "false" };

/** A step that runs a shell command. One that writes needs approval. */
export const shell = (command, description = "Run a command") => (
  { calls: [{ name: "bash", input: { command, description } }] }
);

/** Sets Copilot CLI up in a sandbox. Use with `await using`. */
export async function copilot(box) {
  const program = await addAgent(box, "copilot", PACKAGE);
  // Its first start unpacks 235 MB, which every test would otherwise wait for.
  const unpack = (folder) => box.run([program, "--version"], { env: { COPILOT_CACHE_HOME: folder, ...OFFLINE } });
  box.env.COPILOT_CACHE_HOME = await cached(`unpacked-${PACKAGE}`, unpack);
  ownTemporaryFolder(box);
  await using stack = new AsyncDisposableStack();
  const { url, script, requests } = stack.use(model());
  box.write(".copilot/config.json", { trustedFolders: [box.project] });
  Object.assign(box.env, {
    ...OFFLINE,
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_MODEL: "scripted",
  });
  const open = windows(box, stack.use(new AsyncDisposableStack()), /\/ commands/);
  return owning(stack, {
    program,
    script,
    requests,
    /** Runs one turn of `copilot -p`. */
    headless: (prompt, ...flags) => box.run([program, "-p", prompt, ...flags]),
    tui: (...flags) => open([program, ...flags]),
  });
}
