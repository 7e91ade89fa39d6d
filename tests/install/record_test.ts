import assert from "node:assert/strict";
import { readRecord } from "../../install/record.ts";
import { readJson, restoreFrozen } from "../store/frozen.ts";
import { sandbox } from "../support/sandbox.ts";
import { filesUnder, fromBundle, install } from "./installed.ts";

Deno.test("an install record of 0.1.0 is migrated whole, and saved in the current format", async () => {
  await using box = sandbox();
  restoreFrozen(box);
  const path = `${box.home}/.codex/beckon/codex.json`;
  const { home, settings, legacyNotify: _, sidecar: __, ...unchanged } = readJson(path);
  const migrated = { agentHome: home, settingsFiles: settings, options: { "legacy-notify": true } };
  assert.deepEqual(readRecord("codex", home), { ...unchanged, ...migrated });

  await install(box, "codex");
  const { format, agentHome, settingsFiles, options, originals } = readJson(path);
  assert.deepEqual({ format, agentHome, settingsFiles, options }, { format: 2, ...migrated });
  assert.deepEqual(originals, unchanged.originals);
  await fromBundle(box, ["uninstall", "codex", "--yes"]);
  for (const [file, text] of Object.entries(originals)) assert.equal(Deno.readTextFileSync(file), text);
});

Deno.test("doctor names a record of the wrong shape, and a newer Beckon's record is never touched", async () => {
  await using box = sandbox();
  await install(box, "claude");
  const path = `${box.home}/.claude/beckon/claude.json`;
  const record = readJson(path);
  box.write(path, { ...record, settingsFiles: 5, locations: null });
  const { code, stdout, stderr } = await fromBundle(box, ["doctor"]);
  assert.deepEqual({ code, stderr }, { code: 1, stderr: "" });
  assert.match(stdout, /gone or damaged.*\n.*beckon install claude/);
  await install(box, "claude");
  assert.deepEqual(readJson(path).settingsFiles, record.settingsFiles);

  box.write(path, { format: record.format + 1 });
  const files = filesUnder(box.home);
  for (const args of [["install", "claude", "--yes"], ["uninstall", "claude", "--yes"], ["doctor"]]) {
    const { code, stderr } = await fromBundle(box, args);
    assert.match(stderr, /claude\.json" was written by a newer Beckon/);
    assert.equal(code, 1);
  }
  assert.deepEqual(filesUnder(box.home), files);
});
