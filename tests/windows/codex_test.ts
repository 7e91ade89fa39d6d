import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { parse } from "smol-toml";
import { prompt, ran, request, stop } from "../support/payloads.ts";
import { receiver, until } from "../support/sandbox.ts";
import { powershellReads } from "./rig/powershell.ts";
import { user } from "./rig/user.ts";
import { CHECKOUT, DENO, windows } from "./rig/windows.ts";

const PAT = "Pat O'Neil & Co";
const SILENT = { code: 0, stdout: "", stderr: "" };

const webhook = ({ url }, delay) => ({ enabled: true, url, delay });

Deno.test("the installed line alerts after the hook has exited, and an answer cancels", async () => {
  await using machine = await windows();
  await using server = receiver();
  const pat = user(machine, PAT, { channels: { webhook: webhook(server, 15) } });
  // Anything that looks for PowerShell finds one, and so shows among the started processes.
  machine.addPowerShell(pat.env);
  await pat.install("codex");
  Deno.renameSync(machine.path(CHECKOUT + "\\lib"), machine.path("C:\\gone"));

  assert.deepEqual(await pat.codex(request("answered")), SILENT);
  assert.deepEqual(await pat.codex(ran("answered")), SILENT);
  assert.deepEqual(await pat.codex(request("waiting")), SILENT);
  // The hook has exited and nothing holds its pipes, yet the alert is still to come.
  assert.deepEqual(server.alerts(), []);
  await pat.logged({ type: "sent", session: "waiting" });
  await pat.logged({ type: "cancelled", session: "answered" });
  assert.deepEqual(server.alerts().map(({ agent, kind, session }) => [agent, kind, session]), [
    ["codex", "approval", "waiting"],
  ]);

  const line = pat.codexLine("Stop");
  // These are 0.1.0's, to which Codex's trust is tied. Only they may hold an =, which both shells pass on as it is.
  const flags = "run -A --no-lock --v8-flags=--single-threaded --v8-flags=--no-opt --v8-flags=--no-maglev " +
    "--v8-flags=--max-semi-space-size=1 --no-config";
  assert.match(line.replace(flags, ""), /^[\w\\:.~ -]+ --encoded [\w-]+$/);
  assert.deepEqual(await powershellReads(line), line.split(" "));

  const doctor = await pat.beckon("doctor");
  assert.equal(doctor.code, 0, doctor.stdout + doctor.stderr);
  assert.ok(machine.started().some((line) => line.includes("worker.js")), "The log shows what the hook starts");
  assert.deepEqual(machine.started().filter((line) => /powershell|pwsh/i.test(line)), []);
});

// Windows shortens "Pat O'Neil & Co" to PATO'N~1. Wine keeps only four characters, so this name is what has that fate.
Deno.test("a home whose 8.3 name keeps its apostrophe gets a quoted line, which alerts", async () => {
  await using machine = await windows();
  await using server = receiver();
  const neil = user(machine, "O'Neil & Co", { channels: { webhook: webhook(server, 0) } });
  await neil.install("codex");
  const line = neil.codexLine("Stop");
  assert.ok(line.startsWith(`C:\\Users\\O"'Neil & Co\\`), line);
  assert.deepEqual(await neil.codex(stop("one")), SILENT);
  await neil.logged({ type: "sent", session: "one" });

  const words = await powershellReads(line);
  assert.equal(await neil.must(words, neil.feeding(stop("two"))), "");
  await neil.logged({ type: "sent", session: "two" });
});

Deno.test("with no PowerShell and code page 936, text is intact and no console opens", async () => {
  await using machine = await windows();
  await using server = receiver();
  const codePage = 'Deno.dlopen("kernel32.dll", { GetACP: { parameters: [], result: "u32" } }).symbols.GetACP()';
  assert.equal(await machine.must([DENO, "eval", "--print", codePage]), "936\n");
  const relay = [DENO, "run", "-A", "--no-config", `${CHECKOUT}\\tests\\windows\\guest\\relay.ts`, server.url];
  const channels = { desktop: { enabled: true, delay: 0 }, command: { enabled: true, run: relay } };
  const wei = user(machine, "张伟", { channels }, "D:\\项目\\café");
  await wei.install("codex");
  const line = wei.codexLine("Stop");
  assert.ok(line.startsWith("C:\\Users\\张伟\\.codex\\beckon\\"), line);
  assert.deepEqual(await powershellReads(line), line.split(" "));

  assert.deepEqual(await wei.codex(stop("one", "测试通过了, déjà vu 🎉")), SILENT);
  const balloon = await until("the balloon", async () => (await machine.screen()).find(({ text }) => text));
  assert.deepEqual(balloon, { kind: "tooltips_class32", text: "[café] 测试通过了, déjà vu 🎉" });
  // The command channel's program has looked at the screen while it and the worker ran.
  const { project, summary, consoles } = await until("the command", () => server.alerts()[0]);
  assert.deepEqual({ project, summary, consoles }, { project: "café", summary: "测试通过了, déjà vu 🎉", consoles: 0 });

  await wei.codex(prompt("one"));
  await wei.logged({ type: "withdrawn", channel: "desktop" });
  await until("the tray icon to go", async () => (await machine.screen()).length === 0);
});

Deno.test("the check for consoles sees the one that a merely detached worker would open", async () => {
  await using machine = await windows();
  const worker = 'new Deno.Command(Deno.execPath(), { args: ["eval", "setTimeout(() => {}, 60_000)"] }).outputSync()';
  const options = { args: ["eval", worker], detached: true, stdin: "null", stdout: "null", stderr: "null" };
  await machine.must([DENO, "eval", `new Deno.Command(Deno.execPath(), ${JSON.stringify(options)}).spawn().unref()`]);
  await until("a console", async () => (await machine.screen()).some(({ kind }) => kind === "WineConsoleClass"));
});

Deno.test("a channel for when the person is away waits for Windows' idle time", async () => {
  await using machine = await windows();
  await using server = receiver();
  const config = { channels: { webhook: { ...webhook(server, 0), when: "away" } }, away_after: 10 };
  const pat = user(machine, PAT, config);
  await pat.install("codex");
  const pressed = Date.now();
  await machine.must(machine.guest("press_key.ts"));
  await pat.codex(request("one"));
  await pat.logged({ type: "postponed" });
  await pat.logged({ type: "sent" });
  assert.ok(server.requests[0].at >= pressed + 10_000);
});

Deno.test("an upgrade replaces the program under a running worker, which still delivers", async () => {
  await using machine = await windows();
  const upgraded = Promise.withResolvers();
  // The first reply keeps the old worker running until the upgrade is over.
  await using server = receiver(() => upgraded.promise.then(() => new Response("{}")));
  const pat = user(machine, PAT, { channels: { webhook: { ...webhook(server, 0), timeout: 120 } } });
  await pat.install("codex");
  const hooks = pat.read(".codex\\hooks.json");
  await pat.codex(stop("before"));
  await until("the worker's request", () => server.alerts().length);

  const program = machine.path(`${pat.home}\\.codex\\beckon\\deno.exe`);
  const { size } = Deno.statSync(program);
  // A newer Deno and a newer Beckon. Windows ignores what follows a program's last section.
  Deno.writeFileSync(machine.path(DENO), new Uint8Array(8), { append: true });
  const manifest = machine.path(`${CHECKOUT}\\deno.json`);
  Deno.writeTextFileSync(
    manifest,
    Deno.readTextFileSync(manifest).replace(/"version": "[^"]*"/, '"version": "99.0.0"'),
  );
  await pat.install("codex");
  assert.equal(Deno.statSync(program).size, size + 8);
  const temporary = readdirSync(machine.path(pat.env.TEMP));
  assert.ok(temporary.some((name) => name.endsWith(".aside")), "The running program could only be moved");
  assert.equal(pat.read(".codex\\hooks.json"), hooks);
  assert.match((await pat.beckon("--version")).stdout, /beckon 99\.0\.0/);

  await pat.codex(stop("after"));
  upgraded.resolve();
  await pat.logged({ type: "sent", session: "before" });
  await pat.logged({ type: "sent", session: "after" });
  assert.deepEqual(server.alerts().map(({ session }) => session), ["before", "after"]);
});

Deno.test("the installed command uninstalls itself, gives back hooks.json and leaves no registry key", async () => {
  await using machine = await windows();
  const pat = user(machine, PAT, {});
  const original =
    '{\r\n\t"hooks": {\r\n\t\t"Stop": [{ "hooks": [{ "type": "command", "command": "x" }] }]\r\n\t}\r\n}\r\n';
  pat.write(".codex\\hooks.json", original);
  await pat.install("codex");
  const key = "HKCU\\Software\\Classes\\AppUserModelId\\Beckon.Alerts";
  await machine.must(["reg.exe", "add", key, "/f"]);
  const { code, stderr } = await pat.beckon("uninstall codex --yes");
  assert.deepEqual([code, stderr], [0, ""]);
  assert.equal(pat.read(".codex\\hooks.json"), original);
  assert.deepEqual(readdirSync(machine.path(`${pat.home}\\.codex`)), ["hooks.json"]);
  assert.equal((await machine.run(["reg.exe", "query", key])).code, 1);
});

Deno.test("legacy notify alerts, and the reply is only text to the batch file that it chains", async () => {
  await using machine = await windows();
  await using server = receiver();
  const pat = user(machine, "Pat", { channels: { webhook: webhook(server, 0) } });
  pat.write("mine.cmd", '@echo ran> "%~dp0ran.txt"\r\n');
  pat.write(".codex\\config.toml", `notify = ['${pat.home}\\mine.cmd']\r\n`);
  await pat.install("codex", "--legacy-notify");
  const { notify } = parse(pat.read(".codex\\config.toml"));
  const reply = `Done&mkdir injected&`;
  const payload = { type: "agent-turn-complete", "thread-id": "t", "turn-id": "1", client: "codex_exec" };
  await pat.must([...notify, JSON.stringify({ ...payload, "last-assistant-message": reply })]);
  await pat.logged({ type: "sent", session: "t" });
  await until("the batch file", () => existsSync(machine.path(`${pat.home}\\ran.txt`)));
  assert.deepEqual(readdirSync(machine.path("C:\\shop")), []);
});
