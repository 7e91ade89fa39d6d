// Messages, and channels read from a configuration as a person would write it.
import assert from "node:assert/strict";
import { deliver, withdraw } from "../../../lib/channels/transport.ts";
import { loadConfig } from "../../../lib/config/read/load.ts";

/** A summary that a service could take for markup or a mention. */
export const AWKWARD = String.raw`- C++ 100% R&D [wip <b> @everyone <!channel> C:\new`;

export const item = (fields = {}) => ({
  id: "a1",
  agent: "codex",
  session: "019eabcd-0000-7000-8000-0123456789ab",
  kind: "approval",
  raisedAt: 1_700_000_000_000,
  folder: "/srv/shop",
  summary: "Run the migration",
  ...fields,
});

export const message = (fields) => ({ id: "m1", place: { env: {} }, trials: [], ...fields });
export const alert = (fields = {}, more = {}) => message({ type: "alert", item: item(fields), ...more });
export const digest = (items) => message({ type: "digest", items });

/** Reads one entry of `channels`, with the rest of the file, and gives the transport's two calls for it. */
export function channel(entry, rest = {}, state = "unused") {
  const folder = Deno.makeTempDirSync({ prefix: "beckon-" });
  Deno.writeTextFileSync(`${folder}/notify.json`, JSON.stringify({ ...rest, channels: { it: entry } }));
  const config = loadConfig({ folder }, () => undefined);
  Deno.removeSync(folder, { recursive: true });
  assert.deepEqual(config.problems, []);
  const [it] = config.channels;
  return {
    send: (message = alert()) => deliver(it, message, config, state),
    takeBack: (receipt, cause = "answered", message = alert()) => withdraw(it, message, receipt, config, state, cause),
  };
}
