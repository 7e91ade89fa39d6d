// Writes the plugin manifests. Run it after changing the table of hooks or the version.
import { fileURLToPath } from "node:url";
import { MANIFESTS } from "../install/agents.ts";
import { writeAtomic } from "../lib/base/files.ts";

for (const [path, content] of Object.entries(MANIFESTS)) {
  writeAtomic(fileURLToPath(new URL(`../${path}`, import.meta.url)), `${JSON.stringify(content, null, 2)}\n`, 0o644);
}
