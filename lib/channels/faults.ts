import type { Fault } from "../model/outcome.ts";

/** What each kind of failure means, and its fix. */
export const FAULTS: Record<Fault, [cause: string, fix: string]> = {
  credential: ["the service refused the credentials", "Enter them again with beckon setup"],
  restricted: [
    "the service does not let it post there",
    "Ask the workspace's administrator, or choose another channel",
  ],
  proxy: ["the proxy did not let it through", "Check HTTPS_PROXY, NO_PROXY and the proxy setting"],
  portal: ["the network showed a page of its own", "Sign in to the network, or check the channel's address"],
  tls: [
    "the server's certificate is not trusted",
    "Add its CA to the system's store, or name its file in SSL_CERT_FILE",
  ],
  network: ["the server could not be reached", "Check the network, and the channel's address"],
  timeout: ["there was no answer in time", "Check the server, or raise the channel's timeout"],
  service: ["the service failed or is busy", "Wait until it is back"],
  rate: ["the service is limiting the rate", "Lower the channel's burst"],
  quota: ["the account's quota of messages is spent", "Wait until it is renewed, or send fewer events there"],
  program: ["its program failed", "Put right what it reports"],
  refused: ["the service refused the message", "Change the setting that it names"],
};
