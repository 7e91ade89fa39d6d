import { processEnv } from "../base/env.ts";
import { cut } from "../base/text.ts";
import { clean } from "../message/labels.ts";
import { render } from "../message/render.ts";
import type { ChannelConfig, Config } from "../model/config.ts";
import { envOf, systemVariables } from "../model/environment.ts";
import type { Message } from "../model/message.ts";
import type { Outcome, Receipt } from "../model/outcome.ts";
import type { Place } from "../model/place.ts";
import type { Cause } from "../model/proofs.ts";
import { hideCredentials } from "./credentials.ts";
import type { Delivery, Request } from "./kit/channel.ts";
import { findChannel } from "./registry.ts";
import { routeOf, sessionProxies } from "./transport/route.ts";

const MAX_REASON = 300;

/** What a delivery is made from. */
type Job = [channel: ChannelConfig, message: Message, config: Config, stateFolder: string];

export const loadHttp = () => import("./transport/http.ts");

let isPrepared = false;

/** Spares the first request the time that it takes to load the HTTP client, if one of these channels may need that. */
export function prepareToSend(channels: ChannelConfig[]): void {
  if (isPrepared || channels.every(({ reach }) => reach === "desk")) return;
  isPrepared = true;
  // Whatever fails here fails again in the real request, which reports it.
  loadHttp().then(({ rehearse }) => rehearse()).catch(() => {});
}

/** Sends one message on one channel, once. Never throws. */
export function deliver(...job: Job): Promise<Outcome> {
  return attempt(job, () => requestOf(...job));
}

/** Takes back the delivery that gave this receipt. Never throws. */
export function withdraw(
  ...[channel, message, receipt, config, stateFolder, cause]: [ChannelConfig, Message, Receipt, Config, string, Cause]
): Promise<Outcome> {
  const job: Job = [channel, message, config, stateFolder];
  const { withdraw, label } = findChannel(channel.type)!;
  return attempt(job, () => withdraw?.(prepare(job), receipt, cause) ?? { skip: `${label} takes nothing back` });
}

/** Builds the request that a delivery would make, and sends nothing. It holds credentials. */
export async function requestOf(...job: Job): Promise<Request> {
  return await findChannel(job[0].type)!.send(prepare(job));
}

async function attempt([channel, message, config]: Job, build: () => Request | Promise<Request>): Promise<Outcome> {
  const type = findChannel(channel.type)!;
  const proxies = [config.proxy ?? "", ...Object.values(sessionProxies(message.place, config))];
  const safe = (text: string): string => cut(clean(hideCredentials(text, type, channel.settings, proxies)), MAX_REASON);
  try {
    if (message.trials.includes("dry_run")) return { status: "skipped", reason: "dry run (BECKON_DRY_RUN)" };
    if (message.trials.includes("no_push") && !type.local) {
      return { status: "skipped", reason: "nothing may leave this machine (BECKON_NO_PUSH)" };
    }
    const outcome = await perform(await build(), (channel.settings.timeout as number) * 1000, message.place, config);
    if (outcome.status !== "sent") return { ...outcome, reason: safe(outcome.reason) };
    const { answer, unconfirmed } = outcome;
    return { ...outcome, answer: answer && safe(answer), ...(unconfirmed && { unconfirmed: safe(unconfirmed) }) };
  } catch (error) {
    return { status: "failed", fault: "program", reason: safe(error instanceof Error ? error.message : String(error)) };
  }
}

function prepare([{ type: name, settings, events }, message, config, stateFolder]: Job): Delivery {
  const type = findChannel(name)!;
  const host = type.namesHost && config.privacy !== "minimal" ? Deno.hostname() : undefined;
  const workspace = type.local ? undefined : config.workspace ?? host;
  const escape = (text: string): string => type.escape?.(text, settings) ?? text;
  const inWords = (message: Message) => render(message, { config, events, workspace, limit: type.limit, escape });
  const items = message.type === "alert" ? [message.item] : message.type === "digest" ? message.items : [];
  const hushed = items.length > 0 && items.every(({ agent }) => config.agents[agent]?.sound === false);
  const silent = hushed || message.trials.includes("no_sound");
  return { settings, message, words: inWords(message), render: inWords, silent, config, stateFolder };
}

// Each way of sending is imported when it is first used: ky alone adds a quarter to the worker's start-up.
async function perform(request: Request, timeout: number, place: Place, config: Config): Promise<Outcome> {
  if ("skip" in request) return { status: "skipped", reason: request.skip };
  if ("call" in request) return request.call(timeout);
  if ("url" in request) return (await loadHttp()).exchange(request, timeout, routeOf(place, config));
  if ("programs" in request) {
    return (await import("./transport/program.ts")).runFirst(request, timeout, programVariables(place, config));
  }
  return (await import("./transport/tty.ts")).writeToTerminals(request, timeout);
}

/** All that a channel's program gets: this session's variables, and none of the process that happens to send. */
function programVariables(place: Place, config: Config): Partial<Record<string, string>> {
  const proxies = Object.entries(sessionProxies(place, config));
  const inBothCases = proxies.flatMap(([name, value]) => [[name, value], [name.toLowerCase(), value]]);
  return {
    ...systemVariables(),
    ...place.env,
    PATH: envOf(place)("PATH") ?? processEnv("PATH"),
    ...Object.fromEntries(inBothCases),
  };
}
