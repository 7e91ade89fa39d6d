import type { Fault } from "../model/outcome.ts";

/** What each kind of failure means, and its fix. */
export const FAULTS: Record<Fault, [cause: string, fix: string]> = {
  credential: ["the service refused the credentials", "Enter them again with beckon setup"],
  proxy: ["the proxy did not let it through", "Check HTTPS_PROXY, NO_PROXY and the proxy setting"],
  tls: ["the server's certificate is not trusted", "Add its CA to the system's store, or name its file in DENO_CERT"],
  network: ["the server could not be reached", "Check the network, and the channel's address"],
  timeout: ["there was no answer in time", "Check the server, or raise the channel's timeout"],
  rate: ["the service is limiting the rate", "Lower the channel's burst"],
  program: ["its program failed", "Put right what it reports"],
  refused: ["the service refused the message", "Change the setting that it names"],
};
