import type { RunResult } from "../../base/run.ts";
import { preset, type Settings as Declared, type Values } from "../../base/settings.ts";
import { seconds } from "../../base/values.ts";
import type { Limit } from "../../message/fit.ts";
import type { Words } from "../../message/render.ts";
import type { Config } from "../../model/config.ts";
import type { Message } from "../../model/message.ts";
import type { Fault, Outcome, Receipt } from "../../model/outcome.ts";
import type { Cause } from "../../model/proofs.ts";

/** Everything that a channel builds its request from. */
export interface Delivery<Settings = Record<string, unknown>> {
  settings: Settings;
  message: Message;
  /** The message in words: cut to the channel's limit, then escaped. */
  words: Words;
  /** Puts another message into words in the same way. */
  render(message: Message): Words;
  /** No sound may be made on this machine. */
  silent: boolean;
  config: Config;
  /** For caches. */
  stateFolder: string;
}

/** What a channel makes of a reply. */
export type Verdict = { ok: true; answer?: string; receipt?: Receipt } | Refusal;

/** The transport fills in what this leaves out from the reply's status and headers, and removes credentials. */
export interface Refusal {
  ok: false;
  reason?: string;
  /** `rate` and `service` are tried again. */
  fault?: Fault;
  /** The milliseconds that the service wants before such a try. */
  retryAfter?: number;
}

/** A service's reply. `json` is an empty object unless the body is a JSON object. */
export interface Reply {
  status: number;
  text: string;
  /** False if the body broke off or stalled. */
  isWhole: boolean;
  // deno-lint-ignore no-explicit-any
  json: Record<string, any>;
}

/** A request to a service. It is a POST unless it says otherwise. */
export interface HttpRequest {
  url: string | URL;
  method?: "PUT" | "PATCH";
  headers?: Record<string, string>;
  /** Sent as JSON. */
  json?: unknown;
  /** The receiver is the person's own, and may answer with a redirect once it has taken the message. */
  mayRedirectAfterwards?: boolean;
  judge(reply: Reply): Verdict;
}

/** One way of doing a job with a program. */
export interface Program {
  command: string[];
  input?: string;
  env?: Record<string, string | undefined>;
  /** Matches the error output of a run that failed although it exited with 0. */
  complaint?: RegExp;
  /** Why a run that succeeded does not prove that the message was shown. */
  unconfirmed?: string;
  /** Puts a run that failed or hung into words: its cause and its cure. */
  explain?(result: RunResult): string | undefined;
  /** Makes the receipt from the output of a run that succeeded. */
  receipt?(stdout: string): Receipt | undefined;
}

/** Programs to try in turn, until one succeeds or hangs. */
export interface ProgramRequest {
  programs: Program[];
  /** What to tell the person when none of them is installed. */
  missing: string;
  /** Requests that name the same queue never run at once. */
  queue?: string;
}

/** Text to write to terminal devices. */
export interface TerminalRequest {
  devices: string[];
  text: string;
  receipt?: Receipt;
}

/** A call that this process makes itself, as over D-Bus. It gives up after `timeout` milliseconds. */
export interface CallRequest {
  call(timeout: number): Promise<Outcome>;
}

/** What a channel asks the transport to do, or why there is nothing to do. */
export type Request = HttpRequest | ProgramRequest | TerminalRequest | CallRequest | { skip: string };

/** One type of channel. It builds requests and judges replies; only the transport sends. */
export interface Channel<Settings = Record<string, unknown>> {
  /** Its name in the configuration. */
  type: string;
  aliases?: string[];
  label: string;
  /** The default delay, in seconds. */
  delay: number;
  /** The service's own limit of messages a minute. */
  ceiling?: number;
  /** Programs read it, so `burst` does not apply by default. */
  unlimited?: boolean;
  /** Nothing that it sends leaves this machine. */
  local?: boolean;
  /** A program gets its messages, and no person. */
  program?: boolean;
  /** A whole team reads it. */
  teamChat?: boolean;
  /** Its titles carry the host name when no `workspace` is set. */
  namesHost?: boolean;
  /** The most that the title and the body may hold together. */
  limit: Limit;
  settings: Declared;
  /** Makes text inert in the service's markup. */
  escape?(text: string, settings: Settings): string;
  send(delivery: Delivery<Settings>): Request | Promise<Request>;
  /** Takes back a delivery that gave a receipt. */
  withdraw?(delivery: Delivery<Settings>, receipt: Receipt, cause: Cause): Request | Promise<Request>;
}

type Definition<Own extends Declared> = Omit<Channel<Values<Own>>, "settings"> & {
  settings: Own;
  /** The default of the `timeout` setting. */
  timeout?: number;
};

/** Declares a channel, and adds the `timeout` setting that every channel has. */
export function defineChannel<Own extends Declared>(definition: Definition<Own>): Channel {
  const timeout = preset(seconds(0.1, 600), definition.timeout ?? 20, {
    description: "Seconds after which one delivery is given up",
  });
  return { ...definition, settings: { ...definition.settings, timeout } } as Channel;
}
