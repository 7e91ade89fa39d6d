// Beckon installed into a real agent, with a real ntfy for the phone.
import assert from "node:assert/strict";
import { sandbox, sleep, until } from "../../support/sandbox.ts";
import { desktop } from "./desktop.ts";
import { ntfy } from "./ntfy.ts";
import { owning } from "./service.ts";

/**
 * Sets up `driver`'s agent in a scratch home and installs Beckon there, as a user would. The phone's alerts go out
 * after `delay` seconds, and so do those of a real desktop with `banners`. `before(box)` runs ahead of the install.
 * Other options go to the driver. Use with `await using`.
 */
export async function stage(driver, { delay = 1, banners = false, before = () => {}, ...options } = {}) {
  await using stack = new AsyncDisposableStack();
  const phone = stack.use(await ntfy());
  const screen = banners ? stack.use(await desktop()) : undefined;
  const channels = { ntfy: { server: phone.url, topic: "phone", delay }, desktop: { enabled: banners, delay } };
  const box = stack.use(sandbox());
  function configure(changes = {}, settings = {}) {
    for (const [name, change] of Object.entries(changes)) channels[name] = { ...channels[name], ...change };
    // With no rate limit, a second alert for the same wait cannot hide behind the first.
    box.configure({ channels, rate_limit: 0, watching: 0, burst: 0, ...settings });
  }
  configure();
  Object.assign(box.env, screen?.env);
  const agent = stack.use(await driver(box, options));
  await before(box);
  const { code, stdout, stderr } = await box.script("install.ts", [driver.name, "--yes", "--no-compile"]);
  assert.equal(code, 0, stdout + stderr);

  const pushes = async () => (await phone.messages("phone")).map(({ title, message }) => ({ title, body: message }));
  const explained = (error) => {
    error.message += `\nBeckon's history:\n${box.history().map((entry) => JSON.stringify(entry)).join("\n")}`;
    throw error;
  };
  const wait = (what, check) => until(what, check).catch(explained);
  const logged = (type, kind) =>
    wait(`${kind} to be ${type}`, () => box.history().find((entry) => entry.type === type && entry.kind === kind));

  let checked = 0;
  function assertFits(got, patterns) {
    const lines = got.map(({ title, body }) => `${title}: ${body}`);
    const fits = lines.length === patterns.length && patterns.every((pattern, at) => pattern.test(lines[at]));
    if (!fits) explained(new Error(`Expected [${patterns.join(", ")}], and got ${JSON.stringify(lines)}`));
  }

  return owning(stack, {
    box,
    agent,
    pushes,
    /** Changes or adds channels, and sets other settings. */
    configure,
    /** Waits for an entry of Beckon's history, as in `logged("raised", "approval")`, and returns it. */
    logged,
    /** Waits until the phone has had this many alerts. */
    pushed: (count = 1) => wait(`alert ${count} on the phone`, async () => (await pushes()).length >= count),
    /** Waits until the phone has been told to clear an alert. */
    cleared: () => wait("a clear", async () => (await phone.events("phone")).some(({ event }) => event !== "message")),
    /** Lets the delay pass, so that an alert that was wrongly left open goes out. */
    outwait: () => sleep(delay * 1000 + 1000),
    /** Waits for `check` to give something, and shows the history if it does not. */
    wait,
    /** For a test in steps: waits for these alerts, and asserts that the phone has had no others since the last step. */
    async expectNext(...patterns) {
      try {
        await wait(`${patterns} on the phone`, async () => (await pushes()).length >= checked + patterns.length);
        await sleep(300);
        await box.settled().catch(explained);
        assertFits((await pushes()).slice(checked), patterns);
      } finally {
        checked = (await pushes()).length;
      }
    },
    /** Once nothing is pending, asserts all that the phone and the desktop got, each as `/title: body/`. */
    async expect(...patterns) {
      // A hook may be about to start the worker.
      await sleep(500);
      // A worker stays for as long as a banner can be clicked.
      const dismissing = screen && setInterval(() => screen.dismiss().catch(() => {}), 300);
      await box.settled().catch(explained).finally(() => clearInterval(dismissing));
      for (const got of [await pushes(), ...screen ? [await screen.banners()] : []]) assertFits(got, patterns);
    },
  });
}
