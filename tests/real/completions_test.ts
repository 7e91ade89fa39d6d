// Each completion script, in its real shell.
import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";
import { conda, debian } from "./rig/parts.ts";
import { tmux } from "./rig/tmux.ts";

/** What is typed, and the one word that completes it. */
const CASES = [
  ["beckon stat", "status"],
  ["beckon --home x ins", "install"],
  ["beckon install codex rea", "reasonix"],
  ["beckon install --scope pro", "project"],
  ["beckon log --fol", "--follow"],
  ["beckon import push", "pushover.env"],
];

async function prepare(box, shell, name) {
  box.write("project/pushover.env", "");
  return box.write(name, (await box.beckon(["completions", shell])).stdout);
}

for (const [shell, ...flags] of [["bash", "--norc"], ["zsh", "-f"]]) {
  Deno.test(`Tab completes commands, arguments, options and files in ${shell}`, async () => {
    await debian(shell);
    await using box = sandbox();
    const script = await prepare(box, shell, "completions");
    await using terminal = await tmux(box);
    const pane = await terminal.open([shell, ...flags]);
    await pane.type(`${shell === "zsh" ? "autoload compinit; compinit -u; " : ""}source ${script}; echo loaded $?\n`);
    await pane.waitFor("loaded 0");
    for (const [typed, word] of CASES) {
      await pane.type(`${typed}\t`);
      await pane.waitFor(typed.replace(/\S+$/, word));
      await pane.press("C-u");
    }
  });
}

Deno.test("fish completes commands, arguments, options and files", async () => {
  await debian("fish");
  await using box = sandbox();
  const script = await prepare(box, "fish", "beckon.fish");
  const lines = CASES.map(([typed]) => `complete -C '${typed}' | head -n 1 | cut -f 1`);
  const { stdout } = await box.run(["fish", "-c", ["function beckon; end", `source ${script}`, ...lines].join("\n")]);
  assert.deepEqual(stdout.trim().split("\n"), CASES.map(([, word]) => word));
});

Deno.test("PowerShell completes commands, arguments, options and files", async () => {
  const bin = await conda("powershell=7.6.6");
  await using box = sandbox();
  const script = await prepare(box, "powershell", "beckon.ps1");
  const lines = CASES.map(([typed]) => `(TabExpansion2 '${typed}' ${typed.length}).CompletionMatches.ListItemText`);
  const { stdout, stderr } = await box.run([
    `${bin}/pwsh`,
    "-NoProfile",
    "-Command",
    [`. ${script}`, ...lines].join("\n"),
  ], {
    env: { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" },
  });
  assert.deepEqual(stdout.trim().split("\n"), CASES.map(([, word]) => word), stderr);
});
