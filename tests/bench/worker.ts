// What the person waits for, and what waiting costs the machine.
import { findAgent } from "../../lib/agents/registry.ts";
import { locate } from "../../lib/base/locations.ts";
import { contextOf, toSignal } from "../../lib/hook/signals.ts";
import { submit } from "../../lib/store/spool.ts";
import { installedHook, postingTo } from "../install/installed.ts";
import { request, stop } from "../support/payloads.ts";
import { sleep, until } from "../support/sandbox.ts";
import { peerCommand } from "./hooks.ts";
import { finished, installed } from "./setup.ts";
import { compare, empty, heading, median, ratioRow, row, timeOnce } from "./timing.ts";

export async function delivery({ rounds, peers }) {
  await using setup = await installed(["claude"]);
  const { box, server } = setup;
  const toWire = async (command, session) => (await setup.raise(command, finished(session))).toWire;
  const ours = installedHook(box, "claude");
  async function watched(round) {
    await setup.beginTurn("claude", `s${round}`);
    const ms = await toWire(ours, `s${round}`);
    await box.settled();
    return ms;
  }
  async function alone(command, session) {
    const ms = await toWire(command, session);
    await box.settled();
    return ms;
  }
  await compare(box, "From a finished turn to the wire", [
    { name: "in a turn that is being watched", target: 1.9, measure: watched },
    { name: "with no worker running", measure: (round) => alone(ours, `c${round}`) },
    ...peers.map((peer, index) => ({
      name: `peer ${index + 1}`,
      measure: (round) => alone(peerCommand(peer, server), `p${round}`),
    })),
  ], rounds);

  box.configure(postingTo(server, 2));
  const late = [];
  for (let round = 0; round < Math.ceil(rounds / 3); round++) late.push(await watched(`late${round}`) - 2000);
  row("2 s delay: late by (median, worst)", `${median(late).toFixed(0)} ms, ${Math.max(...late).toFixed(0)} ms`);
}

export async function bursts() {
  heading("One delivery on a webhook, when many are due at once");
  for (const count of [100, 1000]) {
    await using setup = await installed(["claude"]);
    const { box, server } = setup;
    const env = (name) => box.env[name];
    const [agent, locations] = [findAgent("claude"), locate({}, env)];
    // They are spooled with no worker running, so that it finds them all due.
    for (let index = 1; index < count; index++) {
      const context = contextOf(agent, locations, env, Date.now());
      submit(locations, toSignal(agent.id, agent.read(stop(`s${index}`), context), context, locations), () => {});
    }
    await setup.hook("claude", stop("last"));
    await until("every alert", () => server.requests.length >= count, 120_000);
    await box.settled();
    const empties = [];
    for (let round = 0; round < 20; round++) empties.push(await timeOnce(box, empty(box)));
    const each = (server.requests.at(-1).exactlyAt - server.requests[0].exactlyAt) / (count - 1);
    ratioRow(`${count} due`, each, median(empties), 0.15);
  }
}

export async function waiting() {
  heading("Turns watched and approvals waiting (over 20 s)");
  if (Deno.build.os !== "linux") return console.log("  This reads /proc, so it needs Linux.");
  for (const [turns, alerts] of [[20, 50], [20, 500]]) {
    await using setup = await installed(["claude", "codex"], 3600);
    const { box, server } = setup;
    // The first tier has gone out, as it would have, and the phone is still to come.
    const phone = { server: server.url, topic: "phone", delay: 3600 };
    box.configure({ channels: { ntfy: phone, first: { type: "webhook", url: server.url } } });
    box.write(`.claude/sessions/${Deno.pid}.json`, { status: "waiting" });
    for (let index = 0; index < turns; index++) {
      await setup.beginTurn("codex", `t${index}`, { turn_id: "t", transcript_path: box.write(`${index}.jsonl`, "") });
    }
    for (let index = 0; index < alerts; index++) await setup.hook("claude", request(`s${index}`));
    await until("the first tier", () => server.alerts().length === alerts, 120_000);
    await sleep(5000);
    const workers = await box.workers();
    const proc = (file) => Deno.readTextFileSync(`/proc/${workers[0]}/${file}`);
    // Its own time and that of the children that it has waited for, in hundredths of a second.
    const ticks = () => proc("stat").split(") ")[1].split(" ").slice(11, 15).reduce((sum, it) => sum + Number(it), 0);
    const before = ticks();
    await sleep(20_000);
    const percent = (ticks() - before) / 20;
    const megabytes = Number(/VmRSS:\s*(\d+)/.exec(proc("status"))[1]) / 1024;
    const target = (text) => alerts === 50 ? text : undefined;
    row(`${turns} and ${alerts}: processes`, `${workers.length}`, "1", workers.length === 1);
    row(`${turns} and ${alerts}: resident`, `${megabytes.toFixed(1)} MB`, target("64 MB"), megabytes <= 64);
    row(`${turns} and ${alerts}: of a core`, `${percent.toFixed(2)} %`, target("2 %"), percent <= 2);
  }
}
