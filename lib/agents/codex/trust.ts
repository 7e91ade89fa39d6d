import manifest from "../../../deno.json" with { type: "json" };
import { linesOf } from "../../base/lines.ts";
import { which } from "../../base/which.ts";
import { fault, type Finding, ok, warning } from "../../model/finding.ts";
import { isInstalledLine } from "./entry.ts";

/** What Codex makes of its hook files, as its own `hooks/list` reports it. */
interface Listing {
  hooks: { command: string; enabled: boolean; trustStatus: string; pluginId?: string | null }[];
  warnings: string[];
}

/** Whether Codex runs our hooks, which it does only once the person has trusted them. */
export async function checkTrust(agentHome: string, route: "direct" | "plugin"): Promise<Finding[]> {
  const review = "Start Codex, type /hooks, and trust and enable Beckon's hooks.";
  try {
    const { hooks, warnings } = await listHooks(agentHome, route === "plugin");
    const ours = hooks.filter(({ command, pluginId }) =>
      route === "plugin" ? pluginId?.startsWith("beckon@") : !pluginId && isInstalledLine(command)
    );
    const skipped = ours.filter((hook) => !hook.enabled || !["trusted", "managed"].includes(hook.trustStatus));
    if (skipped.length > 0) {
      return [fault(`Codex skips ${skipped.length} of our ${ours.length} hooks as untrusted or disabled.`, review)];
    }
    if (ours.length > 0) return [ok(`Codex trusts all ${ours.length} hooks.`)];
    if (warnings.length > 0) return [fault(`Codex loads none of our hooks: ${warnings[0]}.`, "Mend what it names.")];
    return [warning("Codex loads none of our hooks in this folder.", "Run doctor in the project that has them.")];
  } catch (error) {
    return [warning(`Cannot ask Codex whether it trusts the hooks: ${(error as Error).message}.`, review)];
  }
}

/** Asks Codex itself, which alone knows what it trusts. Its plugins are loaded only if asked: they go online. */
async function listHooks(agentHome: string, plugins: boolean): Promise<Listing> {
  const program = which("codex");
  if (!program) throw new Error("codex is not on PATH");
  const child = new Deno.Command(program, {
    args: ["-c", "analytics.enabled=false", ...(plugins ? [] : ["-c", "features.plugins=false"]), "app-server"],
    env: { CODEX_HOME: agentHome },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
    signal: AbortSignal.timeout(30_000),
  }).spawn();
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "beckon", version: manifest.version } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [Deno.cwd()] } },
  ];
  const input = child.stdin.getWriter();
  try {
    await input.write(new TextEncoder().encode(requests.map((request) => `${JSON.stringify(request)}\n`).join("")));
    for await (const line of linesOf(child.stdout)) {
      const { id, error, result } = JSON.parse(line);
      if (id === 2 && error) throw new Error(error.message);
      if (id === 2) return result.data[0];
    }
    throw new Error("its app-server ended without an answer");
  } finally {
    // It leaves when its input closes, unless it has left already.
    await input.close().catch(() => {});
    await child.status;
  }
}
