import assert from "node:assert/strict";
import { standIn } from "../install/installed.ts";
import { sandbox } from "../support/sandbox.ts";
import { standInBus } from "./bus.ts";
import { probe } from "./probe.ts";

const test = (name, fn) => Deno.test({ name, fn, ignore: Deno.build.os === "windows" });

/** The idle time, where each program prints the answer whose key is in its arguments, and the bus has `services`. */
async function idleWith({ services, ...programs }, env, os = "linux") {
  await using box = sandbox();
  await using bus = services && await standInBus(box, services);
  for (const [name, answers] of Object.entries({ loginctl: {}, ...programs })) {
    const cases = Object.entries(answers).map(([key, answer]) => `*"${key}"*) echo '${answer}';;`);
    standIn(box, name, `case "$* $(cat)" in ${cases.join(" ")} *) exit 1;; esac`);
  }
  return await probe(box, "idle.ts", "idleTime", { env: { ...bus?.env, ...env } }, os);
}

const MUTTER = { "org.gnome.Mutter.IdleMonitor": { GetIdletime: ["t", 4200n] } };
const WAYLAND = { DISPLAY: "none", WAYLAND_DISPLAY: "wayland-0" };

test("GNOME's idle time is read under Wayland, and any other's is unknown there", async () => {
  const unlocked = { "org.freedesktop.ScreenSaver": { GetActive: ["b", false] } };
  const loginctl = { "show-session auto": "LockedHint=no" };
  assert.equal(await idleWith({ services: { ...MUTTER, ...unlocked }, loginctl }, WAYLAND), 4200);
  assert.equal(await idleWith({ services: unlocked, loginctl }, WAYLAND), undefined);
});

test("a lock outweighs recent input, whether logind or the screen saver reports it", async () => {
  const loginctl = { "show-session 7 -p LockedHint": "LockedHint=yes" };
  assert.equal(await idleWith({ services: MUTTER, loginctl }, { XDG_SESSION_ID: "7" }), "locked");
  for (const name of ["org.gnome.ScreenSaver", "org.freedesktop.ScreenSaver"]) {
    assert.equal(await idleWith({ services: { ...MUTTER, [name]: { GetActive: ["b", true] } } }, {}), "locked");
  }
});

test("a session with no display is unknown, and the worker's own bus is not asked in its place", async () => {
  await using box = sandbox();
  await using bus = await standInBus(box, MUTTER);
  Object.assign(box.env, bus.env);
  assert.equal(await probe(box, "idle.ts", "idleTime", { env: {} }, "linux"), undefined);
  assert.deepEqual(bus.calls("GetIdletime"), []);
});

test("a program or a service that hangs, or a bus that is gone, leaves the idle time unknown", async () => {
  await using box = sandbox();
  await using bus = await standInBus(box, { "org.gnome.Mutter.IdleMonitor": {} });
  standIn(box, "loginctl", "exec sleep 600");
  const places = [bus.env, { XDG_RUNTIME_DIR: box.project }].map((env) => ({ env }));
  assert.deepEqual(await probe(box, "idle.ts", "idleTime", places, "linux"), [null, null]);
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
  const env = { WSL_DISTRO_NAME: "Debian" };
  const windows = (locked) => ({
    "beckon.exe": { 'native {\\"call\\":\\"idle\\"}': JSON.stringify({ idle: 31, locked }) },
  });
  assert.equal(await idleWith({ services: MUTTER, ...windows(false) }, env), 31);
  assert.equal(await idleWith(windows(true), env), "locked");
  assert.equal(await idleWith({ services: MUTTER, "beckon.exe": {} }, env), undefined);
});
