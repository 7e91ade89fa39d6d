// A real ntfy server on loopback.
import { conda, must } from "./parts.ts";
import { freePort, owning, scratch, service } from "./service.ts";

/** Starts ntfy. With `login: { user, password }` it refuses everyone else, and has a `token`. Use with `await using`. */
export async function ntfy({ login = undefined, dailyLimit = undefined } = {}) {
  const program = `${await conda("ntfy=2.21.0")}/ntfy`;
  await using stack = new AsyncDisposableStack();
  const folder = scratch(stack);
  const settings = ["-c", `${folder}/server.yml`];
  Deno.writeTextFileSync(settings[1], "");
  const env = {
    // With the cache in memory, a poll that meets a write can be answered with a 500.
    NTFY_CACHE_FILE: `${folder}/cache.db`,
    NTFY_CACHE_STARTUP_QUERIES: "pragma journal_mode = WAL; pragma synchronous = off;",
    ...login && { NTFY_AUTH_FILE: `${folder}/auth.db`, NTFY_AUTH_DEFAULT_ACCESS: "deny-all" },
  };
  const address = `127.0.0.1:${freePort()}`;
  const url = `http://${address}`;
  const limits = dailyLimit
    ? ["--visitor-message-daily-limit", String(dailyLimit)]
    : ["--visitor-request-limit-exempt-hosts", "127.0.0.1"];
  const flags = ["--listen-http", address, ...limits];
  const server = stack.use(service([program, "serve", ...settings, ...flags], env));
  await server.ready(() => fetch(`${url}/v1/health`).then((reply) => reply.json(), () => false));

  let token;
  if (login) {
    const add = [program, "user", ...settings, "add", "--role=admin", login.user];
    await must(add, { env: { ...env, NTFY_PASSWORD: login.password } });
    token = (await must([program, "token", ...settings, "add", login.user], { env })).match(/tk_\w+/)[0];
  }

  /** Everything published to a topic, oldest first, clears and deletions included. */
  async function events(topic) {
    const reply = await fetch(`${url}/${topic}/json?poll=1`, {
      headers: token && { authorization: `Bearer ${token}` },
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`ntfy answered ${reply.status}: ${text}`);
    return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }
  const messages = async (topic) => (await events(topic)).filter(({ event }) => event === "message");
  return owning(stack, { url, token, events, messages });
}
