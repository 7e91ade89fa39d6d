// Keeps an agent from reaching other hosts, where it has no setting for that.
import { receiver } from "../../support/sandbox.ts";

/** A proxy that refuses everything. `variables` send a program's requests there, except those for loopback. */
export function deadEnd() {
  const proxy = receiver(() => new Response(null, { status: 403 }));
  const variables = [`HTTP_PROXY=${proxy.url}`, `HTTPS_PROXY=${proxy.url}`, "NO_PROXY=127.0.0.1,localhost"];
  return { ...proxy, variables };
}
