// A terminal emulator's side of a pseudo-terminal, through util-linux's `script`.
import { until } from "../../support/sandbox.ts";
import { debian } from "./parts.ts";
import { hungUp, service } from "./service.ts";

/** What a terminal sends when its window gains or loses the focus. */
export const FOCUS = { in: "\x1b[I", out: "\x1b[O" };

/** Runs a program on a terminal of its own. Use with `await using`. */
export async function pty(box, args) {
  await debian("bsdutils");
  const quoted = args.map((arg) => `'${arg.replaceAll("'", `'\\''`)}'`).join(" ");
  const line = `stty cols 120 rows 40; echo $$ $(tty); exec ${quoted}`;
  const env = { TERM: "xterm-256color", ...box.env, SHELL: "/bin/sh" };
  const script = service(["script", "-qfc", line, "/dev/null"], env, { cwd: box.project, stdin: "piped" });
  const keyboard = script.child.stdin.getWriter();
  const [, pid, device] = await script.ready(() => script.printed.stdout.match(/^(\d+) (\S+)\r/));
  return {
    pid: Number(pid),
    device,
    /** Everything written to the terminal so far, escape sequences included. */
    output: () => script.printed.stdout,
    /** Sends bytes as the terminal would: keys, or a focus report. */
    send: (text) => keyboard.write(new TextEncoder().encode(text)),
    async [Symbol.asyncDispose]() {
      // Killed outright, `script` closes the terminal at once, as closing a window does.
      script.child.kill("SIGKILL");
      await script[Symbol.asyncDispose]();
      await hungUp(pid);
    },
  };
}

/** Attaches a client to the session of a tmux pane, as a person's terminal would. Use with `await using`. */
export async function attach(box, server, pane) {
  const client = await pty(box, [...server.program, "attach-session", "-t", await pane.show("#{session_id}")]);
  const attached = async () => (await server.command("list-clients", "-F", "#{client_tty}")).split("\n");
  await until("the client to attach", async () => (await attached()).includes(client.device));
  return client;
}
