// A private Linux desktop: Xvfb, a session bus and the dunst notification daemon.
import { debian, must } from "./parts.ts";
import { owning, scratch, service } from "./service.ts";

// It names no service folder, so the bus starts nothing by itself.
const bus = (folder) =>
  `<busconfig>
    <type>session</type>
    <listen>unix:path=${folder}/bus</listen>
    <policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
  </busconfig>`;

// An entry of an Xauthority file for any host and display, up to its 16 secret bytes.
const ANY_DISPLAY = [255, 255, 0, 0, 0, 0, 0, 18, ...new TextEncoder().encode("MIT-MAGIC-COOKIE-1"), 0, 16];

// Banners stay until they are closed, so that counting them is no race.
const DUNST = `[global]
markup = full
history_length = 1000
stack_duplicates = false
[keep]
summary = *
timeout = 0
override_dbus_timeout = 0
`;

/** Starts the desktop. Add its `env` to a sandbox's. `daemon: false` leaves dunst out, and `dunstrc` replaces its settings. Use with `await using`. */
export async function desktop({ daemon = true, dunstrc = DUNST } = {}) {
  await debian("xvfb", "dbus-x11", "dunst", "libnotify-bin", "libglib2.0-bin", "fonts-dejavu-core", "xdotool");
  // For busctl, through which dunstctl reads the history.
  await debian("systemd");
  await using stack = new AsyncDisposableStack();
  const folder = scratch(stack);
  const env = {};
  const full = () => ({ HOME: folder, PATH: "/usr/bin:/bin", LANG: "C.UTF-8", ...env });
  const programs = stack.use(new AsyncDisposableStack());
  const start = (...command) => programs.use(service(command, full()));
  const call = (...command) => must(command, { env: full(), timeout: 30_000 });
  Deno.writeTextFileSync(`${folder}/bus.conf`, bus(folder));
  Deno.writeTextFileSync(`${folder}/dunstrc`, dunstrc);

  // As on a real desktop, only a client with the cookie gets in.
  env.XAUTHORITY = `${folder}/cookie`;
  Deno.writeFileSync(env.XAUTHORITY, Uint8Array.from([...ANY_DISPLAY, ...crypto.getRandomValues(new Uint8Array(16))]));
  // Without -noreset the server restarts, and its idle time with it, whenever its last client leaves.
  const server = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-auth", env.XAUTHORITY);
  env.DISPLAY = `:${await server.firstLine()}`;
  const dbus = start("dbus-daemon", `--config-file=${folder}/bus.conf`, "--nofork", "--print-address=1");
  env.DBUS_SESSION_BUS_ADDRESS = await dbus.firstLine();
  async function startDaemon() {
    const dunst = start("dunst", "-config", `${folder}/dunstrc`);
    await call("gdbus", "wait", "--session", "--timeout", "25", "org.freedesktop.Notifications");
    return dunst;
  }
  let dunst = daemon ? await startDaemon() : undefined;

  return owning(stack, {
    env,
    /** The X server's process. */
    server: server.child,
    /** Runs a program on this desktop, and returns what it printed. */
    call,
    async restartDaemon() {
      await dunst[Symbol.asyncDispose]();
      dunst = await startDaemon();
    },
    /** Closes every banner, as a person would. A worker stays for as long as one of its banners is up. */
    dismiss: () => call("dunstctl", "close-all"),
    /** Moves the mouse onto the top banner. dunst's action is on the middle button, and the left one dismisses. */
    async pointAtBanner() {
      const window = (await call("xdotool", "search", "--sync", "--onlyvisible", "--class", "Dunst")).trim();
      await call("xdotool", "mousemove", "--window", window, "100", "15");
    },
    /** How many banners are on the screen. */
    displayed: async () => Number(await call("dunstctl", "count", "displayed")),
    /** Every banner so far as `{ id, app, title, body, icon }`, oldest first. It closes them: dunst lists no open one. */
    async banners() {
      await call("dunstctl", "close-all");
      return JSON.parse(await call("dunstctl", "history")).data[0]
        .map(({ id, appname, summary, body, icon_path }) => (
          { id: id.data, app: appname.data, title: summary.data, body: body.data, icon: icon_path.data }
        ))
        .sort((a, b) => a.id - b.id);
    },
  });
}
