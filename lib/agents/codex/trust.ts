import manifest from "../../../deno.json" with { type: "json" };

/** One hook, as Codex's own `hooks/list` reports it. */
export interface ListedHook {
  command: string;
  enabled: boolean;
  trustStatus: string;
  pluginId?: string | null;
}

/** What Codex makes of its hook files. */
export interface Listing {
  hooks: ListedHook[];
  warnings: string[];
}

/** Asks Codex itself, which alone knows what it trusts. Its plugins are loaded only if asked: they go online. */
export async function listHooks(program: string, home: string, plugins: boolean): Promise<Listing> {
  const child = new Deno.Command(program, {
    args: ["-c", "analytics.enabled=false", ...(plugins ? [] : ["-c", "features.plugins=false"]), "app-server"],
    env: { CODEX_HOME: home },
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
    let text = "";
    for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      const answer = text.split("\n").slice(0, -1).map((line) => JSON.parse(line)).find(({ id }) => id === 2);
      if (answer?.error) throw new Error(answer.error.message);
      if (answer) return answer.result.data[0];
    }
    throw new Error("its app-server ended without an answer");
  } finally {
    // It leaves when its input closes, unless it has left already.
    await input.close().catch(() => {});
    await child.status;
  }
}
