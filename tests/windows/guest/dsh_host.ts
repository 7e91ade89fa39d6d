// Loads a plugin's entry, given as JSON, as dsh does, and ends one turn.
const { name } = JSON.parse(Deno.args[0]);
const listeners = {};
(await import(name)).apply({ on: (event, listener) => listeners[event] = listener, effect() {} });
const session = { id: "dsh-1", header: { cwd: Deno.cwd() } };
listeners["session/event"](session, { type: "turn/end", data: { turn: 1, reason: { kind: "completed" } } });
// dsh is a server, and stays while the plugin writes to the hook.
await new Promise((resolve) => setTimeout(resolve, 1000));
