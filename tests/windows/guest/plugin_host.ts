// Loads an installed plugin as OpenCode and Kilo do, or as pi does, and ends one turn.
import { pathToFileURL } from "node:url";

const { Beckon, default: extension } = await import(pathToFileURL(Deno.args[0]).href);
if (Beckon) {
  const { event } = await Beckon({ directory: Deno.cwd() });
  const emit = (type, properties) => event({ event: { type, properties: { sessionID: "s", ...properties } } });
  await emit("session.status", { status: { type: "busy" } });
  await emit("message.updated", { info: { role: "assistant", finish: "stop" } });
  await emit("session.idle");
} else {
  const listeners = {};
  extension({ on: (name, listener) => listeners[name] = listener });
  listeners.agent_settled({}, { cwd: Deno.cwd(), hasUI: true, sessionManager: { getSessionId: () => "s" } });
}
// The agent stays while the plugin writes to the hook.
await new Promise((resolve) => setTimeout(resolve, 1000));
