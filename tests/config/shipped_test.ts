import assert from "node:assert/strict";
import { listSettings } from "../../lib/base/settings.ts";
import { CHANNELS } from "../../lib/channels/registry.ts";
import { jsonSchema } from "../../lib/config/read/json_schema.ts";
import { TOP_KEYS } from "../../lib/config/read/load.ts";
import { COMMON } from "../../lib/model/config.ts";
import { ROOT } from "../support/sandbox.ts";
import { load, problemsOf } from "./support.ts";

const read = (path) => Deno.readTextFileSync(ROOT + path);

Deno.test("the JSON Schema is current (to write it again: deno run -A scripts/schema.ts)", () => {
  assert.deepEqual(JSON.parse(read("config/notify.schema.json")), JSON.parse(JSON.stringify(jsonSchema())));
});

Deno.test("the example means the defaults, and has every channel with its delay and what it needs", () => {
  const example = read("config/notify.example.json");
  assert.deepEqual({ ...load(example), agents: {} }, load({}));
  const { channels } = JSON.parse(example);
  assert.deepEqual(Object.keys(channels), CHANNELS.map(({ type }) => type));
  for (const channel of CHANNELS) {
    const entry = channels[channel.type];
    assert.equal(entry.delay, channel.delay);
    for (const { name, required } of listSettings(channel.settings)) assert.ok(!required || name in entry, name);
    assert.doesNotMatch(problemsOf(load({ channels: { [channel.type]: { ...entry, enabled: true } } })), /Unknown/);
  }
});

Deno.test("the manual has every setting, and its examples load", () => {
  const page = read("docs/configuration.md");
  for (const key of [...TOP_KEYS, ...Object.keys(COMMON)]) assert.ok(page.includes(`| \`${key}\``), key);
  const examples = [...page.matchAll(/```jsonc\n(.*?)```/gs)];
  assert.ok(examples.length > 0);
  for (const [, text] of examples) {
    assert.equal(problemsOf(load(text, { secrets: "TEAM_HOOK=http://127.0.0.1:8" })), "");
  }
});
