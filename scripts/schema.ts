// Writes config/notify.schema.json again. Run it after changing a setting: a test fails while the file is out of date.
import { run } from "../lib/base/run.ts";
import { jsonSchema } from "../lib/config/read/json_schema.ts";

const { stdout } = await run([Deno.execPath(), "fmt", "--ext=json", "-"], {
  input: JSON.stringify(jsonSchema()),
  cwd: import.meta.dirname,
  timeout: 60_000,
});
Deno.writeTextFileSync(new URL("../config/notify.schema.json", import.meta.url), stdout);
