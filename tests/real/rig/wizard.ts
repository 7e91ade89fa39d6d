// A person who answers Beckon's questions in a real terminal.
import assert from "node:assert/strict";
import { run } from "../../../lib/base/run.ts";
import { until } from "../../support/sandbox.ts";
import { debian } from "./parts.ts";

/** Runs a command in a pane of 80 by 24. Each way of answering first waits until that question is the open one. */
export async function answering(terminal, command) {
  // A shell stays behind, since tmux resets a dead pane and would hide what state the wizard left the terminal in.
  const shell = ["sh", "-c", '"$@"; echo "exit $?."; cat', "sh"];
  const pane = await terminal.open([...shell, ...command], { width: 80, height: 24 });
  async function at(question) {
    await pane.waitFor(new RegExp(`[◆▲] +.*${question}|exit \\d+\\.`));
    const screen = await pane.screen();
    assert.doesNotMatch(screen, /exit \d+\./, `It ended without asking "${question}":\n${screen}`);
  }
  const selected = async () => /● (.*)/.exec((await pane.screen()).split("◆").at(-1))?.[1];
  const person = {
    ...pane,
    at,
    /** How many questions have been answered. */
    answers: 0,
    /** Types, if there is anything to type, and presses Enter. */
    async reply(question, text = "") {
      await at(question);
      if (text) await pane.type(text);
      await pane.press("Enter");
      person.answers++;
    },
    /** Moves to the choice that starts with `label`. */
    async moveTo(question, label) {
      await at(question);
      for (let now; !(now = await until("a selection", selected)).startsWith(label);) {
        await pane.press("Down");
        await until("the selection to move", async () => await selected() !== now);
      }
    },
    async choose(question, label) {
      await person.moveTo(question, label);
      await person.reply(question);
    },
    async exited() {
      await pane.waitFor(/exit \d+\./);
      return Number(/exit (\d+)/.exec(await pane.screen())[1]);
    },
    /** All that has been on the screen. */
    all: () => terminal.command("capture-pane", "-p", "-J", "-S", "-", "-t", pane.id),
    /** The same as running text, without the wrapping. */
    text: async () => (await person.all()).replace(/\s*\n│?\s*/g, " "),
  };
  return person;
}

/** Reads the QR code on a screen with a real decoder. */
export async function scan(screen, box) {
  await debian("zbar-tools");
  const lines = screen.split("\n").map((line) => /[█▀▄].*[█▀▄]/.exec(line)?.[0]).filter(Boolean);
  const rows = lines.flatMap((line) =>
    ["█▀", "█▄"].map((light) => [...line].map((cell) => light.includes(cell) ? 255 : 0))
  );
  const scaled = (items) => items.flatMap((item) => Array(6).fill(item));
  const pixels = scaled(rows.map((row) => scaled(row).join(" ")));
  const image = box.write("code.pgm", `P2 ${rows[0].length * 6} ${pixels.length} 255\n${pixels.join("\n")}\n`);
  return (await run(["zbarimg", "--quiet", "--raw", "--nodbus", image], { timeout: 30_000 })).stdout.trim();
}
