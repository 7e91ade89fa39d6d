import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { parseDocument } from "yaml";
import { INSTALLERS } from "../../install/agents.ts";
import { applyChange, isReal, planInstall, planUninstall } from "../../install/changes.ts";
import { HOOKS as CLAUDE_HOOKS } from "../../lib/agents/claude/hooks.ts";
import { HOOKS as CODEX_HOOKS } from "../../lib/agents/codex/hooks.ts";
import { parseToml } from "../../lib/agents/codex/notify.ts";
import { entryIn } from "../../lib/agents/dsh/patch.ts";
import { handlersIn } from "../../lib/agents/kit/hook_groups.ts";
import { hookCommand } from "../../lib/agents/kit/entry.ts";
import { readSettings, writeSettings } from "../../lib/agents/kit/settings_file.ts";
import { removeIfThere } from "../../lib/base/files.ts";
import { sandbox } from "../support/sandbox.ts";
import { hookSettings, jsonFiles, packageLists, patchFiles, tomlFiles } from "./generated_files.ts";

const RUNS = { seed: 5, numRuns: 60 };

function installationOf(agent, home, more = {}) {
  const locations = { config: { folder: `${home}/c` }, state: `${home}/s` };
  return { agent, agentHome: home, options: {}, layout: "bundle", locations, settingsFiles: [`${home}/file`], ...more };
}

const editsOf = (installation) => INSTALLERS[installation.agent].edits(installation, {});
const comments = (text) => text.match(/\/\/ note.*|\/\* (note|, \]) \*\/|# \w+/g) ?? [];
const yamlOf = (text) => {
  const document = parseDocument(text);
  assert.deepEqual(document.errors, []);
  return document.toJS() ?? [];
};

function hooksWereAppended(hooks) {
  return (before, after) => {
    const [was, is] = [before, after].map((text) => handlersIn(text));
    // Each of the user's hooks is where it was, which is what Codex's trust goes by.
    for (const found of was) assert.ok(is.some((each) => JSON.stringify(each) === JSON.stringify(found)));
    assert.equal(is.length, was.length + hooks.length);
    assert.deepEqual({ ...parse(after), hooks: 0 }, { ...parse(before), hooks: 0 });
  };
}

const CASES = {
  "Codex's hooks.json": ["codex", {}, jsonFiles(hookSettings), hooksWereAppended(CODEX_HOOKS)],
  "Claude Code's settings": [
    "claude",
    { agentVersion: "9.0.0" },
    jsonFiles(hookSettings),
    hooksWereAppended(CLAUDE_HOOKS),
  ],
  "Reasonix's plugin list": ["reasonix", {}, jsonFiles(packageLists), (before, after) => {
    assert.deepEqual(parse(after).plugins.slice(0, -1), parse(before)?.plugins ?? []);
    assert.equal(parse(after).plugins.at(-1).name, "beckon-direct");
  }],
  "dsh's patch file": ["dsh", {}, patchFiles, (before, after) => {
    assert.deepEqual(yamlOf(after).slice(0, -1), yamlOf(before));
    assert.match(entryIn(after).name, /^data:.*beckon-plugin\.mjs/);
  }],
  "Codex's config.toml": [
    "codex",
    { settingsFiles: [], options: { "legacy-notify": true } },
    tomlFiles,
    (before, after, installation) => {
      const theirs = parseToml(before).notify ?? [];
      const notify = [...hookCommand(installation), ...(theirs.length ? ["--then", ...theirs] : [])];
      assert.deepEqual({ ...parseToml(after) }, { ...parseToml(before), notify });
    },
  ],
};

for (const [name, [agent, more, texts, check]] of Object.entries(CASES)) {
  const files = fc.oneof(
    { weight: 12, arbitrary: texts },
    { weight: 2, arbitrary: texts.map((text) => `\ufeff${text}`) },
    { weight: 1, arbitrary: fc.constantFrom(null, "", "\n") },
  );

  Deno.test(`${name}: a second install changes nothing, and uninstall gives back the original bytes`, async () => {
    await using box = sandbox();
    const installation = installationOf(agent, box.home, more);
    const [{ path }] = editsOf(installation);
    await fc.assert(
      fc.property(files, (original) => {
        removeIfThere(path);
        if (original !== null) writeSettings(path, original);
        for (const change of planInstall(installation)) applyChange(installation.agentHome, change);
        const [before, installed] = [(original ?? "").replace("\ufeff", ""), readSettings(path)];
        assert.ok(!installed.startsWith("\ufeff"));
        check(before, installed, installation);
        assert.deepEqual(comments(installed), comments(before));
        assert.ok(!planInstall(installation).some(isReal));
        for (const change of planUninstall(installation, { [path]: original })) {
          applyChange(installation.agentHome, change);
        }
        assert.equal(readSettings(path), original);
      }),
      RUNS,
    );
  });

  Deno.test(`${name}: with no record of the original, a move and an uninstall still lose nothing`, async () => {
    const installation = installationOf(agent, "/home/zoë q/$x's", more);
    const moved = { ...installation, agentHome: "/elsewhere" };
    const [[first], [second]] = [installation, moved].map(editsOf);
    await fc.assert(
      fc.property(texts, (original) => {
        const updated = second.add(first.add(original));
        check(original, updated, moved);
        const removed = second.remove(updated);
        assert.ok(!/beckon[-/]/.test(removed));
        assert.deepEqual(comments(removed), comments(original));
        check(removed, first.add(removed), installation);
        // Only an empty container, or a missing last line break, cannot be told from one that we made.
        if (!/[[{](\s|\/\/.*|\/\*.*?\*\/)*[\]}]|^\s*$/.test(original) && /\n$/.test(original)) {
          const isOnlyComments = agent === "dsh" && yamlOf(original).length === 0;
          const hasNoList = agent === "reasonix" && !parse(original).plugins;
          if (!isOnlyComments && !hasNoList) assert.equal(removed, original);
        }
      }),
      RUNS,
    );
  });
}
