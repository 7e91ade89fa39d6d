import assert from "node:assert/strict";
import { rankVoices } from "../../windows/voice_choice.ts";

const INSTALLED = Object.entries({ Helena: "es-ES", David: "en-US", Zira: "en-US", Huihui: "zh-CN", Hanhan: "zh-TW" })
  .map(([name, locale]) => ({ name: `Microsoft ${name} Desktop`, locale }));
const ranked = (wanted, locale) => rankVoices(INSTALLED, wanted, locale).map(({ name }) => name.split(" ")[1]);

Deno.test("voices are tried by name, then by language, then the default", () => {
  assert.deepEqual(ranked(["Samantha", "zira"], "zh"), ["Zira", "Huihui", "Hanhan", "Helena"]);
  assert.deepEqual(ranked(["Microsoft Zira Desktop"], "en"), ["Zira", "David", "Helena"]);
});

Deno.test("a voice can be asked for by its locale, which is never taken for a part of a name", () => {
  assert.deepEqual(ranked(["zh_TW"], "ko"), ["Hanhan", "Helena"]);
  assert.deepEqual(ranked(["en"], "ko"), ["David", "Zira", "Helena"]);
});
