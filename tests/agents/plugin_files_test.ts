// The files that `install` writes for the agents with plugins, loaded as those agents load them.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { entryIn } from "../../lib/agents/dsh/patch.ts";
import { findAgent } from "../../lib/agents/registry.ts";
import { sandbox, sleep } from "../support/sandbox.ts";

/** Writes an agent's plugin for a Beckon whose program is not there, and returns its entry. */
async function written(box, agent) {
  const installer = await findAgent(agent).installer();
  const agentHome = `${box.home}/Pat's 100% #1 ${agent}`;
  const settingsFiles = [installer.scopes(agentHome, box.project).user];
  const locations = { config: { folder: box.home }, state: box.state };
  const installation = { agent, agentHome, layout: "executable", locations, settingsFiles, options: {} };
  const ownFiles = Object.entries(installer.ownFiles?.(installation) ?? {}).map(([path, text]) =>
    box.write(path, text)
  );
  const [edit] = installer.edits(installation, {});
  return { edit, ownFiles, text: edit.add("") };
}

async function loaded(box, agent) {
  const { edit, text } = await written(box, agent);
  const module = await import(pathToFileURL(box.write(edit.path, text)).href);
  assert.equal(Object.keys(module).length, 1);
  return Object.values(module)[0];
}

function collector() {
  const listeners = {};
  return { listeners, on: (name, listener) => listeners[name] = listener, effect: (make) => listeners.unload = make() };
}

/** Each agent's listeners, and the arguments of one that starts a hook. */
const HOSTS = {
  async dsh(box) {
    const { name } = entryIn((await written(box, "dsh")).text);
    const ctx = collector();
    (await import(name)).apply(ctx);
    return [ctx.listeners, "session/event", { id: "s" }, { type: "turn/start" }];
  },
  async opencode(box) {
    const hooks = await (await loaded(box, "opencode"))({ directory: box.project });
    return [hooks, "event", { event: { type: "session.created", properties: { sessionID: "s", info: {} } } }];
  },
  async pi(box) {
    const api = collector();
    (await loaded(box, "pi"))(api);
    return [api.listeners, "agent_start", {}, { sessionManager: { getSessionId: () => "s" } }];
  },
};

for (const [agent, host] of Object.entries(HOSTS)) {
  Deno.test(`${agent}'s plugin throws and returns nothing, with no program and whatever it is given`, async () => {
    await using box = sandbox();
    const [listeners, event, ...args] = await host(box);
    assert.equal(await listeners[event](...args), undefined);
    for (const listener of Object.values(listeners)) {
      for (const given of [[], [null, null], [{}, {}], args]) assert.equal(await listener(...given), undefined);
    }
    // An "error" event of the spawn that has no listener would fail this test here.
    await sleep(50);
  });
}

Deno.test("dsh's entry loads an empty plugin when the file has gone", async () => {
  await using box = sandbox();
  const { text, ownFiles } = await written(box, "dsh");
  ownFiles.forEach((path) => Deno.removeSync(path));
  const ctx = collector();
  (await import(entryIn(text).name)).apply(ctx);
  assert.deepEqual(ctx.listeners, {});
});

Deno.test("somebody else's beckon.js is neither replaced nor removed", async () => {
  await using box = sandbox();
  const { edit, text } = await written(box, "opencode");
  const theirs = "export const Mine = async () => ({});\n";
  assert.throws(() => edit.add(theirs), /another plugin has this file's name/);
  assert.equal(edit.remove(theirs), theirs);
  assert.equal(edit.remove(text.replaceAll("\n", "\r\n")), "");
});
