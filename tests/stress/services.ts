// The servers that the stress run delivers to. Each keeps what it took, and fails in its own way.
import { receiver, sleep } from "../support/sandbox.ts";

const itemsOf = (json) => json.type === "alert" ? json.alerts ?? [json] : [];

function service(respond) {
  const arrived = [];
  const server = receiver(async ({ json }) =>
    await respond(() => void arrived.push(...itemsOf(json))) ?? new Response("{}")
  );
  return { ...server, arrived };
}

/** A port on which nothing listens until `at`. */
function downUntil(at) {
  const arrived = [];
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = probe.addr;
  probe.close();
  const take = async (request) => (arrived.push(...itemsOf(await request.json())), new Response("{}"));
  const server = sleep(at - Date.now()).then(() => Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, take));
  return { url: `http://127.0.0.1:${port}`, arrived, [Symbol.asyncDispose]: async () => (await server).shutdown() };
}

/** Starts them all, and adds them to `stack`. Three of them are out of order until the time `recovery`. */
export function startServices(stack, random, recovery) {
  const answer = (status, headers = {}) => new Response("No", { status, headers });
  const services = {
    good: service((take) => take()),
    hangs: service((take) => (take(), random() < 0.05 ? sleep(600) : undefined)),
    refuses: service((take) => (take(), answer(400))),
    limits: service((take) => random() < 0.03 ? answer(429, { "retry-after": "1" }) : take()),
    fails: service((take) =>
      Date.now() < recovery && random() < 0.2 ? answer([500, 502, 503][Math.floor(random() * 3)]) : take()
    ),
    portal: service((take) => Date.now() < recovery ? answer(511) : take()),
    down: downUntil(recovery),
  };
  for (const each of Object.values(services)) stack.use(each);
  return services;
}

/** A proxy that passes requests on to `services` alone, and keeps the alerts that it has carried. */
export function proxyTo(services) {
  const carried = [];
  const server = receiver(({ url, text, json }) => {
    if (!Object.values(services).some((each) => each.url === url.origin)) return new Response("No", { status: 403 });
    carried.push(...itemsOf(json));
    const request = { method: "POST", body: text, headers: { "content-type": "application/json" } };
    return fetch(url, request).catch(() => new Response("No", { status: 502 }));
  });
  return { ...server, carried };
}
