// The tables in docs/channels.md follow from the registry. A failure prints the row to add.
import assert from "node:assert/strict";
import { listSettings } from "../../lib/base/settings.ts";
import { CHANNELS } from "../../lib/channels/registry.ts";
import { ROOT } from "../support/sandbox.ts";

const page = Deno.readTextFileSync(`${ROOT}docs/channels.md`).replace(/[ \t]+/g, " ");
const row = (...cells) => `| ${cells.join(" | ")} |`.replace(/ +/g, " ");

Deno.test("the docs list every channel with its delay and limits", () => {
  for (const { type, label, delay, limit, ceiling, withdraw } of CHANNELS) {
    const expected = row(
      `\`${type}\``,
      label,
      delay,
      `${limit.max} ${limit.unit}`,
      ceiling ?? "",
      withdraw ? "yes" : "",
    );
    assert.ok(page.includes(expected), expected);
  }
});

Deno.test("each channel's section lists every one of its settings", () => {
  for (const channel of CHANNELS) {
    const section = page.split(/^#+ /m).find((text) => text.startsWith(`${channel.label}\n`)) ?? "";
    for (const setting of listSettings(channel.settings).filter(({ name }) => name !== "timeout")) {
      const fallback = setting.required ? "required" : setting.default === undefined ? "" : `\`${setting.default}\``;
      const choices = setting.choices ? `: ${setting.choices.map((word) => `\`${word}\``).join(", ")}` : "";
      const expected = row(`\`${setting.name}\``, fallback, setting.description + choices);
      assert.ok(section.includes(expected), `${channel.label}: ${expected}`);
    }
  }
});
