// What the sections share: an installed copy, payloads, and turns that are being watched.
import { existsSync } from "node:fs";
import { statePath } from "../../lib/base/state_names.ts";
import { install, installedHook, postingTo } from "../install/installed.ts";
import { prompt, stop } from "../support/payloads.ts";
import { receiver, sandbox, sleep, until } from "../support/sandbox.ts";
import { timeOnce } from "./timing.ts";

export const REPLY = "I fixed the race in the checkout flow and added tests for `applyDiscount`.\n\n" +
  "More detail. ".repeat(70);

export const finished = (session, reply = REPLY) => JSON.stringify(stop(session, reply));

/** A sandbox with these agents installed, posting to a receiver. Use with `await using`. */
export async function installed(agents, delay = 0) {
  const stack = new AsyncDisposableStack();
  const server = stack.use(receiver((request) => {
    request.exactlyAt = performance.timeOrigin + performance.now();
    return new Response("{}");
  }));
  const box = stack.use(sandbox(postingTo(server, delay)));
  await install(box, ...agents);
  // This process stands in for the agent.
  box.env.CLAUDE_PID = String(Deno.pid);
  const hook = (agent, payload) =>
    timeOnce(box, installedHook(box, agent, payload.hook_event_name), JSON.stringify(payload));
  return {
    server,
    box,
    hook,
    /** Begins a turn, and returns when the worker is watching it and has come to rest. */
    async beginTurn(agent, session, fields = {}) {
      await hook(agent, { ...prompt(session), ...fields });
      await until("the worker", () => [...Deno.readDirSync(statePath(box.state, "spool"))].length === 0);
      await sleep(150);
    },
    quiet: () => until("nothing to be open", () => existsSync(statePath(box.state, "quiet"))),
    /** Runs a command that raises an alert, and returns the milliseconds to its exit and to the alert's arrival. */
    async raise(command, payload) {
      const [before, start] = [server.requests.length, performance.timeOrigin + performance.now()];
      const toExit = await timeOnce(box, command, payload);
      const arrived = await until(
        "the alert",
        () => server.requests.slice(before).find((it) => it.json?.type !== "resolved"),
      );
      return { toExit, toWire: arrived.exactlyAt - start };
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}
