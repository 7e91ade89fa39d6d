// From a click to the pane, and what it costs to know where the person is. They need the real tests' desktop.
import { connectToX } from "../../lib/platform/window_systems/xcb.ts";
import { office } from "../real/rig/office.ts";
import { request } from "../support/payloads.ts";
import { sleep, until } from "../support/sandbox.ts";
import { heading, median, row } from "./timing.ts";

const GET_INPUT_FOCUS = { opcode: 43, words: [] };
const TICKS_A_SECOND = 100;

export async function click({ rounds }) {
  heading(`A click on a banner, to a pane in another tmux session on another desktop (median of ${rounds})`);
  if (Deno.build.os !== "linux") return console.log("  This needs Linux.");
  await using place = await office({ channels: { desktop: { delay: 0, burst: 1000 } }, rate_limit: 0 });
  const { screen, person } = place;
  const agents = [await place.agent(), await place.agent()];
  const window = await person.xterm(agents[1].attach);
  await window.moveToDesktop(2);
  const decoy = await person.xterm(["cat"]);
  const display = await connectToX(screen.env);
  const focused = async () => String((await display.ask([GET_INPUT_FOCUS]))[0].readUInt32LE(8));
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    await decoy.focus();
    await agents[round % 2].raise(request(`s${round}`));
    await screen.pointAtBanner();
    await screen.call("xdotool", "mousedown", "2");
    // The time includes starting the program that releases the button.
    const start = performance.now();
    const released = screen.call("xdotool", "mouseup", "2");
    while (await focused() !== window.id && performance.now() - start < 5000) await sleep(1);
    samples.push(performance.now() - start);
    await released;
    await until("the pane to be in front", async () => await window.isActive() && agents[round % 2].isShown());
    await screen.dismiss();
  }
  row("to the keyboard's focus", `${median(samples).toFixed(0)} ms`, "100 ms", median(samples) <= 100);
  row("the slowest", `${Math.max(...samples).toFixed(0)} ms`);
}

export async function watching() {
  heading("Approvals waiting in tmux panes under X11, each with its banner up (over 20 s)");
  if (Deno.build.os !== "linux") return console.log("  This needs Linux.");
  for (const count of [5, 50]) {
    const later = { type: "command", command: "true", delay: 3600 };
    await using place = await office({ channels: { desktop: { delay: 0, burst: 1000 }, later } });
    for (let index = 0; index < count; index++) {
      const agent = await place.agent();
      await agent.raise(request(`s${index}`));
      if (index === count - 1) await place.person.xterm(agent.attach);
    }
    await sleep(3000);
    const [worker] = await until("the worker", () => place.box.workers());
    const proc = (file) => Deno.readTextFileSync(`/proc/${worker}/${file}`);
    // Its own time and its children's, as user and in the kernel.
    const ticks = () =>
      proc("stat").split(") ")[1].split(" ").slice(11, 15).reduce((sum, each) => sum + Number(each), 0);
    const before = ticks();
    await sleep(20_000);
    const percent = (ticks() - before) / TICKS_A_SECOND / 20 * 100;
    row(`${count}: of a core, with children`, `${percent.toFixed(2)} %`, "2 %", percent <= 2);
    row(`${count}: resident`, `${(Number(/VmRSS:\s*(\d+)/.exec(proc("status"))[1]) / 1024).toFixed(1)} MB`);
  }
}
