// Openbox on a test's desktop, and a person who opens windows there, moves between them and types.
import { until } from "../../support/sandbox.ts";
import { debian } from "./parts.ts";
import { owning, service } from "./service.ts";

/** Starts the window manager, and adds the desktop to the sandbox's environment. Use with `await using`. */
export async function windowManager(box, screen) {
  await debian("openbox", "xterm");
  await using stack = new AsyncDisposableStack();
  Object.assign(box.env, screen.env);
  const xdotool = async (...args) => (await box.run(["xdotool", ...args.map(String)])).stdout.trim();
  const openbox = stack.use(service(["openbox", "--sm-disable"], box.env));
  await openbox.ready(async () => await xdotool("get_num_desktops") === "4");
  const programs = stack.use(new AsyncDisposableStack());
  const active = () => xdotool("getactivewindow");

  function window(id) {
    const isActive = async () => await active() === id;
    return {
      id,
      isActive,
      focus: () =>
        until("the window to be in front", async () => {
          await xdotool("windowactivate", id);
          return isActive();
        }),
      moveToDesktop: (number) => xdotool("set_desktop_for_window", id, number),
    };
  }

  /** Does something that opens a window, and returns that window once it is in front. */
  async function opened(action, ready = (check) => until("a new window", check)) {
    // A new window can get the id of one that has just closed.
    const inFront = async () => [await active(), await xdotool("getactivewindow", "getwindowpid")].join();
    const before = await inFront();
    await action();
    await ready(async () => [await inFront()].some((now) => now !== before && /^\d+,\d+$/.test(now)));
    return window(await active());
  }

  /** Starts a program that opens a window. */
  async function open(command, env = {}) {
    let program;
    const start = () => program = programs.use(service(command, { ...box.env, ...env }, { cwd: box.project }));
    const found = await opened(start, (check) => program.ready(check));
    return { ...found, close: () => program[Symbol.asyncDispose]() };
  }

  return owning(stack, {
    open,
    opened,
    xterm: (command, options = []) => open(["xterm", ...options, "-e", ...command]),
    /** Presses keys on the real keyboard, by their X names. */
    press: (...keys) => xdotool("key", ...keys),
    type: (text) => xdotool("type", "--", text),
  });
}
