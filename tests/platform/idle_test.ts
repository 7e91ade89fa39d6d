import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { standIn } from "../install/installed.ts";
import { sandbox } from "../support/sandbox.ts";
import { probe } from "./probe.ts";

const test = (name, fn) => Deno.test({ name, fn, ignore: Deno.build.os === "windows" });
const BUS = { DBUS_SESSION_BUS_ADDRESS: "unix:path=/session/bus" };

/** The idle time, where each program prints the answer whose key is in its arguments, and otherwise fails. */
async function idleWith(programs, env, os = "linux") {
  await using box = sandbox();
  for (const [name, answers] of Object.entries({ gdbus: {}, loginctl: {}, ...programs })) {
    const cases = Object.entries(answers).map(([key, answer]) => `*"${key}"*) echo '${answer}';;`);
    standIn(box, name, `case "$* $(cat)" in ${cases.join(" ")} *) exit 1;; esac`);
  }
  return await probe(box, "idle.ts", "idleTime", { env }, os);
}

const MUTTER = { "-m org.gnome.Mutter.IdleMonitor.GetIdletime": "(uint64 4200,)" };
const KDE = { "-m org.freedesktop.ScreenSaver.GetSessionIdleTime": "(uint32 9000,)" };

test("GNOME's idle time is read, under Wayland too", async () => {
  const gdbus = { ...MUTTER, "org.gnome.ScreenSaver.GetActive": "(false,)" };
  const loginctl = { "show-session auto": "LockedHint=no" };
  assert.equal(await idleWith({ gdbus, loginctl }, { ...BUS, WAYLAND_DISPLAY: "wayland-0" }), 4200);
});

test("KDE's idle time is read on X11, and is unknown under Wayland", async () => {
  assert.equal(await idleWith({ gdbus: KDE }, { ...BUS, DISPLAY: "none" }), 9000);
  assert.equal(await idleWith({ gdbus: KDE }, { ...BUS, DISPLAY: "none", WAYLAND_DISPLAY: "wayland-0" }), undefined);
});

test("a lock outweighs recent input, whether logind or the screen saver reports it", async () => {
  const loginctl = { "show-session 7 -p LockedHint": "LockedHint=yes" };
  assert.equal(await idleWith({ gdbus: MUTTER, loginctl }, { ...BUS, XDG_SESSION_ID: "7" }), "locked");
  for (const name of ["org.gnome.ScreenSaver", "org.freedesktop.ScreenSaver"]) {
    assert.equal(await idleWith({ gdbus: { ...MUTTER, [`${name}.GetActive`]: "(true,)" } }, BUS), "locked");
  }
});

test("a session with no display is unknown, and the worker's own bus is not asked in its place", async () => {
  await using box = sandbox();
  Object.assign(box.env, BUS);
  standIn(box, "gdbus", `touch ~/asked; echo '(uint64 1,)'`);
  assert.equal(await probe(box, "idle.ts", "idleTime", { env: {} }, "linux"), undefined);
  assert.ok(!existsSync(`${box.home}/asked`));
});

test("a program that hangs or talks nonsense leaves the idle time unknown", async () => {
  await using box = sandbox();
  standIn(box, "gdbus", "echo uint64");
  standIn(box, "loginctl", "exec sleep 600");
  assert.equal(await probe(box, "idle.ts", "idleTime", { env: BUS }, "linux"), undefined);
});

test("macOS gives nanoseconds, and its lock is in the registry's root", async () => {
  const ioreg = (locked) => ({
    "-c IOHIDSystem": '    | |   "HIDIdleTime" = 7250000123',
    "-n Root": `      "IOConsoleLocked" = ${locked}`,
  });
  assert.equal(await idleWith({ ioreg: ioreg("No") }, {}, "darwin"), 7250);
  assert.equal(await idleWith({ ioreg: ioreg("Yes") }, {}, "darwin"), "locked");
});

test("WSL asks the Windows build, and never the Linux side", async () => {
  const env = { ...BUS, WSL_DISTRO_NAME: "Debian" };
  const windows = (locked) => ({
    "beckon.exe": { 'native {\\"call\\":\\"idle\\"}': JSON.stringify({ idle: 31, locked }) },
  });
  assert.equal(await idleWith({ gdbus: MUTTER, ...windows(false) }, env), 31);
  assert.equal(await idleWith(windows(true), env), "locked");
  assert.equal(await idleWith({ gdbus: MUTTER, "beckon.exe": {} }, env), undefined);
});
