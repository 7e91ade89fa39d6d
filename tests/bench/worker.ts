// What the person waits for, and what waiting costs the machine.
import { appendHistory } from "../../lib/store/history.ts";
import { installedBeckon, installedHook, postingTo } from "../install/installed.ts";
import { request } from "../support/payloads.ts";
import { sleep, until } from "../support/sandbox.ts";
import { installed, raising, timeRaise } from "./hooks.ts";
import { compare, heading, median, row, timeOnce } from "./timing.ts";

export async function delivery({ rounds }) {
  await using setup = await installed(["claude"]);
  const { box, server } = setup;
  const command = installedHook(box, "claude");
  async function toWire(round) {
    const start = Date.now();
    await timeRaise(box, server, command, raising("claude", `s${round}`));
    return server.requests.at(-1).at - start;
  }
  await compare(
    box,
    "Delivery",
    [{ name: "finished turn to the wire, no worker", target: 8, measure: toWire }],
    rounds,
  );

  box.configure(postingTo(server, 2));
  const late = [];
  for (let round = 0; round < Math.ceil(rounds / 3); round++) late.push(await toWire(`late${round}`) - 2000);
  const worst = Math.max(...late);
  row("2 s delay: late by (median, worst)", `${median(late)} ms, ${worst} ms`, "100 ms", worst <= 100);
}

export async function waiting() {
  heading("Approvals waiting (over 20 s)");
  if (Deno.build.os !== "linux") return console.log("  This reads /proc, so it needs Linux.");
  for (const count of [50, 500]) {
    await using setup = await installed(["claude"], 3600);
    const { box, server } = setup;
    // The first tier has gone out, as it would have, so the HTTP client is loaded.
    box.configure({ channels: { ...postingTo(server, 3600).channels, first: { type: "webhook", url: server.url } } });
    const command = installedHook(box, "claude");
    box.env.CLAUDE_PID = String(Deno.pid);
    box.write(`.claude/sessions/${Deno.pid}.json`, { status: "waiting" });
    for (let index = 0; index < count; index++) await timeOnce(box, command, JSON.stringify(request(`s${index}`)));
    await until("the first tier", () => server.alerts().length === count, 120_000);
    await sleep(5000);
    const workers = await box.workers();
    const proc = (file) => Deno.readTextFileSync(`/proc/${workers[0]}/${file}`);
    const nanoseconds = () =>
      [...Deno.readDirSync(`/proc/${workers[0]}/task`)]
        .reduce((sum, { name }) => sum + parseInt(proc(`task/${name}/schedstat`)), 0);
    const before = nanoseconds();
    await sleep(20_000);
    const percent = (nanoseconds() - before) / 20e9 * 100;
    const megabytes = Number(/VmRSS:\s*(\d+)/.exec(proc("status"))[1]) / 1024;
    row(`${count}: processes`, `${workers.length}`, "1", workers.length === 1);
    row(`${count}: resident`, `${megabytes.toFixed(1)} MB`, "64 MB", megabytes <= 64);
    row(`${count}: of a core`, `${percent.toFixed(2)} %`, "0.5 %", percent < 0.5);
  }
}

export async function commands({ rounds }) {
  await using setup = await installed(["claude"]);
  const { box, server } = setup;
  appendHistory(
    box.state,
    Array.from({ length: 10_000 }, (_, index) => ({
      at: Date.now() - (10_000 - index) * 1000,
      ...{ id: `a${index >> 1}`.padEnd(13, "x"), agent: "claude", session: `s${index >> 4}`, kind: "done" },
      ...(index % 2 ? { type: "sent", channel: "webhook" } : { type: "raised", project: "shop", summary: "All done." }),
    })),
  );
  for (let index = 0; index < 20; index++) {
    await timeRaise(box, server, installedHook(box, "claude"), raising("claude", `s${index}`));
  }
  const predecessor = box.write("pushover.env", "PUSHOVER_TOKEN=a\nPUSHOVER_USER=b\n");
  const lines = [
    ...["status", "why", "why a0xxxx", "log", "config", "config check", "mute off", "off codex", "on", "task Title"],
    ...["clear --session none", "notify done Text", "completions bash", "uninstall claude --dry-run", "--help"],
    `import ${predecessor} --home ${box.home}/imported`,
  ];
  const cases = lines.map((line) => ({
    name: line.split(" /")[0],
    target: 8,
    async measure() {
      const ms = await timeOnce(box, [...installedBeckon(box, "claude"), ...line.split(" ")]);
      await box.settled();
      return ms;
    },
  }));
  await compare(box, "Commands, with 10,000 entries of history", cases, Math.ceil(rounds / 3));
}
