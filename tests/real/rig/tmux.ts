// A tmux server of the test's own, and the panes in it.
import { until } from "../../support/sandbox.ts";
import { debian } from "./parts.ts";
import { hungUp, owning, scratch, service } from "./service.ts";

/** Starts a server with the sandbox's environment as it is now. Use with `await using`. */
export async function tmux(box) {
  await debian("tmux");
  await using stack = new AsyncDisposableStack();
  const folder = scratch(stack);
  const program = ["tmux", "-u", "-S", `${folder}/socket`];
  Deno.writeTextFileSync(`${folder}/conf`, "set -g remain-on-exit on\nset -g status off\nset -s escape-time 10\n");
  const leaders = [];
  stack.defer(() => Promise.all(leaders.map(hungUp)));
  const server = stack.use(service([...program, "-f", `${folder}/conf`, "-D"], box.env));
  await server.ready(async () => (await box.run([...program, "-N", "list-sessions"])).code === 0);

  /** Runs a tmux command, and returns what it printed. */
  async function command(...args) {
    const { code, stdout, stderr } = await box.run([...program, "-N", ...args]);
    if (code !== 0) throw new Error(`tmux ${args.join(" ")}: ${stderr}`);
    return stdout.trimEnd();
  }

  function pane(id) {
    const screen = () => command("capture-pane", "-p", "-J", "-t", id);
    /** Expands a tmux format, such as `#{pane_tty}`. */
    const show = (format) => command("display-message", "-p", "-t", id, format);
    const shows = (text, pattern) => typeof pattern === "string" ? text.includes(pattern) : pattern.test(text);
    const wait = (what, check) =>
      until(what, check, 60_000).catch(async (error) => {
        throw new Error(`${error.message}. The screen:\n${await screen()}`);
      });
    return {
      id,
      screen,
      show,
      /** Presses keys, by their tmux names: `Enter`, `Escape`, `C-c`, `y`. */
      press: (...keys) => command("send-keys", "-t", id, ...keys),
      type: (text) => command("send-keys", "-t", id, "-l", "--", text),
      /** Waits for a text or a regular expression to be on the screen. */
      waitFor: (pattern) => wait(`${pattern} on the screen`, async () => shows(await screen(), pattern)),
      waitForNo: (pattern) => wait(`${pattern} to leave the screen`, async () => !shows(await screen(), pattern)),
      /** Waits for the program to end, and returns its exit code. */
      exited: async () => Number(await wait("the pane's program to end", () => show("#{pane_dead_status}"))),
    };
  }

  // tmux gives a lone argument to a shell. With `env` in front there are always several.
  async function launch(how, args) {
    const made = await command(...how, "-dP", "-F", "#{pane_id} #{pane_pid}", "-c", box.project, "--", "env", ...args);
    const [id, leader] = made.split(" ");
    leaders.push(leader);
    return pane(id);
  }

  return owning(stack, {
    /** The command line that reaches this server. */
    program,
    command,
    /** Runs a program in a session of its own, and returns its pane. */
    open: (args, { width = 120, height = 40 } = {}) =>
      launch(["new-session", "-x", `${width}`, "-y", `${height}`], args),
    /** Runs a program in a new pane beside another. */
    split: (beside, args) => launch(["split-window", "-t", beside.id], args),
  });
}
