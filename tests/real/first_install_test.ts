// How an install ends, in a real terminal and in the real shells.
import assert from "node:assert/strict";
import { DENO_RUN } from "../../lib/base/self.ts";
import { windowsPathLine } from "../../install/path_advice.ts";
import { builtBundle, install } from "../install/installed.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { desktop } from "./rig/desktop.ts";
import { conda, debian, must } from "./rig/parts.ts";
import { attach } from "./rig/pty.ts";
import { tmux } from "./rig/tmux.ts";
import { answering } from "./rig/wizard.ts";

async function installCommand(...args) {
  return [Deno.execPath(), ...DENO_RUN, `${await builtBundle()}/main.js`, "install", ...args];
}

async function installing(terminal, ...args) {
  const person = await answering(terminal, await installCommand(...args));
  await person.reply("Install Beckon");
  return person;
}

Deno.test("a banner that cannot be shown gets its cure, and Ctrl-C in the questions leaves the install", async () => {
  await using screen = await desktop({ daemon: false });
  await using box = sandbox();
  Object.assign(box.env, screen.env);
  await using terminal = await tmux(box);
  const person = await installing(terminal, "codex");
  await person.choose("Show it again", "No");
  await person.at("Which phone");
  await person.press("C-c");
  assert.equal(await person.exited(), 0);
  assert.match(await person.text(), /The banner failed.*a notification daemon, such as dunst.*setup adds your phone/);
  assert.doesNotMatch(await person.text(), /Did you see/);
  assert.equal((await box.run([`${box.home}/.local/bin/beckon`, "--version"])).code, 0);
});

Deno.test("with --yes, a first install on a terminal shows its banner and asks nothing", async () => {
  await using screen = await desktop();
  await using box = sandbox();
  Object.assign(box.env, screen.env);
  await using terminal = await tmux(box);
  assert.equal(await (await answering(terminal, await installCommand("codex", "--yes"))).exited(), 0);
  assert.deepEqual((await screen.banners()).map(({ title }) => title.includes("TEST")), [true]);
});

Deno.test("with no display the proof goes to the terminal, and a file that cannot be edited costs no install", async () => {
  await using box = sandbox('{ "locale": "en", "locale": "ko" }');
  await using terminal = await tmux(box);
  const person = await answering(terminal, await installCommand("codex"));
  await using client = await attach(box, terminal, person);
  await person.reply("Install Beckon");
  await until("the banner's escape sequence", () => client.output().includes("\x1b]9;Beckon"));
  await person.reply("Did you see a banner");
  assert.equal(await person.exited(), 0);
  assert.match(await person.text(), /Cannot edit .*notify\.json.*trust the new hooks/);
});

Deno.test("an install with --disabled, and a later install, show no banner and ask nothing more", async () => {
  await using screen = await desktop();
  await using box = sandbox();
  Object.assign(box.env, screen.env);
  await using terminal = await tmux(box);
  for (const args of [["codex", "--disabled"], ["claude"]]) {
    assert.equal(await (await installing(terminal, ...args)).exited(), 0);
  }
  assert.deepEqual(await screen.banners(), []);
});

Deno.test("the line for PATH gives a beckon command at once and in a new terminal, in each shell", async () => {
  await debian("bash", "fish", "tcsh");
  await using box = sandbox();
  for (const [shell, option] of [["bash", "-ic"], ["fish", "-ic"], ["tcsh", "-c"], ["sh", "-lc"]]) {
    box.env.SHELL = `/usr/bin/${shell}`;
    const [, line] = /paste this line:\n\n +(.*)/.exec(await install(box, "codex"));
    const answers = async (typed) => /^beckon \d/m.test((await box.run([shell, option, typed])).stdout);
    const results = [await answers("beckon --version"), await answers(`${line}\nbeckon --version`)];
    assert.deepEqual([...results, await answers("beckon --version")], [false, true, true], shell);
  }
  box.env.PATH += `:${box.home}/.local/bin`;
  assert.doesNotMatch(await install(box, "codex"), /PATH/);
});

Deno.test("PowerShell takes the line for PATH, whatever quotes the folder's name has", async () => {
  const folder = "C:\\Users\\Pat O'Neil’s $x\\.codex\\beckon";
  // Linux has no registry.
  const registry = `
    function Get-Item { 1 | Add-Member -PassThru ScriptMethod GetValue { if ($args[2]) { '%TOOLS%' } else { 'C:\\tools' } } }
    function Set-ItemProperty($Path, $Name, $Value, $Type) { "$Name $Type $Value" }`;
  const script = `${registry}; ${windowsPathLine(folder)}; $env:Path`;
  const printed = await must([`${await conda("powershell=7.6.6")}/pwsh`, "-NoProfile", "-Command", script], {
    env: { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" },
  });
  assert.deepEqual(printed.trim().split("\n"), [`Path ExpandString %TOOLS%;${folder}`, `;${folder}`]);
});
