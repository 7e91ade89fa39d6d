import assert from "node:assert/strict";
import { sleep, until } from "../support/sandbox.ts";
import { CHECKOUT, DENO, windows } from "./rig/windows.ts";

const BANNER = { call: "show", title: "Codex · 需要批准 🔔", body: "[café] R&D <b> C:\\new", tag: "a1", silent: true };
const APP_KEY = "HKCU\\Software\\Classes\\AppUserModelId\\Beckon.Alerts";

const NATIVE = [DENO, "run", "-A", `${CHECKOUT}\\scripts\\main.ts`, "native"];
const attempt = (machine, call) => machine.run(NATIVE, { input: JSON.stringify(call) });
const native = async (machine, call) => JSON.parse(await machine.must(NATIVE, { input: JSON.stringify(call) }));
const hasTray = async (machine) => (await machine.screen()).some(({ kind }) => kind === "Shell_TrayWnd");

async function withToasts(machine, call, setting = 0) {
  const result = await machine.run([
    ...machine.guest("toast.ts").filter((word) => word !== "--no-config"),
    String(setting),
  ], { input: JSON.stringify(call) });
  return { ...result, calls: JSON.parse(result.stdout.trim().split("\n").at(-1)) };
}

Deno.test("without toasts a balloon shows the text, outlives the call, and can be withdrawn", async () => {
  await using machine = await windows();
  assert.equal((await native(machine, BANNER)).via, "balloon");
  const balloon = await until("the balloon", async () => (await machine.screen()).find(({ text }) => text));
  assert.deepEqual(balloon, { kind: "tooltips_class32", text: BANNER.body });
  assert.deepEqual(await native(machine, { call: "hide", tag: "another" }), { hidden: false });

  // A new one replaces it, and starts its ten seconds afresh.
  await native(machine, BANNER);
  assert.deepEqual(await native(machine, { call: "hide", tag: BANNER.tag }), { hidden: true });
  await until("the tray icon to go", async () => !(await hasTray(machine)), 5000);
});

Deno.test("a balloon that nobody withdraws goes by itself", async () => {
  await using machine = await windows();
  await native(machine, BANNER);
  assert.ok(await hasTray(machine));
  await until("the tray icon to go", async () => (await sleep(1000), !(await hasTray(machine))));
  assert.deepEqual(await native(machine, { call: "hide", tag: BANNER.tag }), { hidden: false });
});

Deno.test("a toast registers its app id, is shown with its tag, and is withdrawn by that tag", async () => {
  await using machine = await windows();
  // Before an app's first toast, Windows answers "element not found" for its setting.
  const shown = await withToasts(machine, BANNER, 0x80070490);
  assert.match(shown.stdout, /"via": "toast"/);
  assert.match(shown.calls[1].pop(), /<text>Codex · 需要批准 🔔<\/text>.*<audio silent="true"\/>/);
  assert.deepEqual(shown.calls, [
    ["Notifier", "Beckon.Alerts"],
    ["LoadXml"],
    ["Create", "IXmlDocument"],
    ["Tag", "a1"],
    ["Group", "alerts"],
    ["Show", "IToastNotification"],
  ]);
  assert.match(await machine.must(["reg.exe", "query", APP_KEY]), /DisplayName\s+REG_SZ\s+Beckon\s/);
  const hidden = await withToasts(machine, { call: "hide", tag: "a1" });
  assert.deepEqual(hidden.calls, [["Remove", "a1", "alerts", "Beckon.Alerts"]]);
});

Deno.test("notifications that the user turned off are a failure that names the setting, not a balloon", async () => {
  await using machine = await windows();
  const { code, stderr, calls } = await withToasts(machine, BANNER, 1);
  assert.equal(code, 1);
  assert.match(stderr, /Settings > System > Notifications/);
  assert.deepEqual(calls, [["Notifier", "Beckon.Alerts"]]);
  assert.deepEqual(await machine.screen(), []);
});

Deno.test("idle time grows, and starts again at a key press", async () => {
  await using machine = await windows();
  const first = await native(machine, { call: "idle" });
  await sleep(2000);
  const second = await native(machine, { call: "idle" });
  assert.equal(second.locked, false);
  assert.ok(second.idle >= first.idle + 1900, `${first.idle} ms, then ${second.idle} ms`);

  const pressed = Date.now();
  await machine.must(machine.guest("press_key.ts"));
  assert.ok((await native(machine, { call: "idle" })).idle <= Date.now() - pressed);
});

// Wine has SAPI but no speech engine, so each voice fails in turn, and its log shows what was tried.
Deno.test("speech tries the named voice, then the language's, and never reads the text as XML", async () => {
  await using machine = await windows();
  const voices = { Zira: ["Speech", "409;9"], Huihui: ["Speech_OneCore", "804"], Heami: ["Speech", "412"] };
  for (const [name, [category, language]] of Object.entries(voices)) {
    const key = `HKLM\\SOFTWARE\\Microsoft\\${category}\\Voices\\Tokens\\${name}\\Attributes`;
    await machine.must(["reg.exe", "add", key, "/v", "Name", "/d", `Microsoft ${name} Desktop`, "/f"]);
    await machine.must(["reg.exe", "add", key, "/v", "Language", "/d", language, "/f"]);
  }
  const { code, stderr } = await attempt(machine, {
    call: "speak",
    text: "<b>hi",
    voices: ["x", "zira"],
    locale: "zh",
  });
  assert.equal(code, 1);
  assert.match(stderr, /Speak failed with 0x8004503a/);
  const logged = (pattern) => [...machine.trace().matchAll(pattern)].map((match) => match.slice(1));
  const names = new Map(logged(/token_SetId \((\w+)\).*\\(\w+)"/g));
  const tried = logged(/spvoice_SetVoice \(\w+, (\w+)\)/g).map(([token]) => names.get(token));
  assert.deepEqual(tried.slice(0, 2), ["Zira", "Huihui"]);
  assert.deepEqual(logged(/spvoice_Speak \(\w+, \w+, (\w+)/g), tried.map(() => ["0x10"]));
});
