import * as z from "zod/mini";
import { squash } from "../../base/suggest.ts";
import { parseDuration, parseHours } from "../../base/time.ts";

const DAY = 86_400;
const SWITCHES = new Map(Object.entries({ true: true, yes: true, on: true, 1: true }))
  .set("false", false).set("no", false).set("off", false).set("0", false);

/** `true` or `false` for the ways that people write them. Anything else is returned as it is. */
export function asBoolean(value: unknown): unknown {
  return SWITCHES.get(asWord(value).toLowerCase()) ?? value;
}

/** A number for text that is one. Anything else is returned as it is. */
export function asNumber(value: unknown): unknown {
  return typeof value === "string" && /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(value) ? Number(value) : value;
}

/** Any value as a word to look up. `String` would throw on an object with a key named toString. */
export function asWord(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value) ?? "";
}

/** `input`, converted by `read`. Whatever either refuses gets the one message. */
function parsed<I, O>(input: z.ZodMiniType<I>, read: (value: I) => O | undefined, message: string) {
  return z.pipe(
    input,
    z.transform((value: I, context): O => {
      const result = read(value);
      if (result === undefined) context.issues.push({ code: "custom", message, input: value });
      return result as O;
    }),
  );
}

const flag = z.pipe(z.transform(asBoolean), z.boolean("must be true or false"));
const text = z.pipe(
  z.transform((value) => typeof value === "number" ? String(value) : value),
  z.string("must be text"),
);

function choice<const T extends string>(...values: T[]) {
  const spelt = (value: unknown): unknown => typeof value === "string" ? squash(value) : value;
  return z.pipe(z.transform(spelt), z.enum(values, `must be one of ${values.join(", ")}`));
}

const SECONDS = 'must be seconds, such as 15 or "5m", from 0 to a day';
const seconds = parsed(z.union([z.number().check(z.gte(0), z.lte(DAY)), z.string()], SECONDS), (value) => {
  const amount = typeof value === "string" ? parseDuration(value) ?? asNumber(value) : value;
  return typeof amount === "number" && amount >= 0 && amount <= DAY ? amount : undefined;
}, SECONDS);

const COUNT = "must be a whole number of messages a minute, or 0 for no limit";
const count = z.pipe(z.transform(asNumber), z.int(COUNT).check(z.gte(0, COUNT)));

const HOURS = 'must be a span such as "23:00-07:00"';
const hours = parsed(z.string(HOURS), parseHours, HOURS);

const PROXY = 'must be an address such as "http://proxy.example:8080"';
const proxy = parsed(z.string(PROXY), (value) => {
  const url = value.includes("://") ? value : `http://${value}`;
  return /^(https?|socks5h?):/i.test(url) && URL.canParse(url) ? url : undefined;
}, PROXY);

const PATTERN = 'must be a regular expression, such as "^Bash$" or ".*"';
const pattern = parsed(z.string(PATTERN), (value) => {
  try {
    return new RegExp(value);
  } catch {
    return undefined;
  }
}, PATTERN);

const LOCALES = ["en", "ko", "zh"] as const;
const locale = z.pipe(
  z.transform((value) => LOCALES.find((name) => asWord(value).toLowerCase().split(/[-_]/)[0] === name) ?? "en"),
  z.enum(LOCALES),
);

const about = <T extends z.ZodMiniType>(schema: T, description: string): T => schema.check(z.describe(description));

/** The file's own settings, apart from `channels`, `events` and `agents`. */
export const GENERAL = {
  completion: about(choice("turn", "task"), "Announce every turn, or only those marked by beckon task"),
  min_turn_seconds: about(seconds, "Do not announce turns shorter than this"),
  rate_limit: about(seconds, "Least seconds between one session's alerts of one kind on a channel"),
  burst: about(count, "Messages a minute on a channel, beyond which one digest is sent"),
  retry: about(flag, "Try again when a request provably did not arrive"),
  away_after: about(seconds, "Idle seconds after which you count as away"),
  quiet_hours: about(hours, 'Local time in which nothing is sent, such as "23:00-07:00"'),
  locale: about(locale, "The language of the messages"),
  privacy: about(choice("normal", "minimal"), "minimal sends no summary"),
  workspace: about(text, "A label added to the titles of remote messages"),
  proxy: about(proxy, "The proxy for all requests"),
};

/** The settings of every channel, apart from `type` and `events`. */
export const COMMON = {
  enabled: about(flag, "On unless false"),
  delay: about(seconds, "Seconds that an alert must stay open before it is sent here"),
  when: about(choice("always", "away"), "away holds it until the machine is idle or locked"),
  burst: GENERAL.burst,
  retry: GENERAL.retry,
  withdraw: about(flag, "Take the message back when the alert ends"),
};

/** The settings of one kind of alert or notice. */
export const EVENT = {
  enabled: about(flag, "On unless false"),
  message: about(text, "Replaces the summary. Takes {{summary}}, {{project}}, {{agent}} and others"),
  match: about(pattern, "For tool notices: a regular expression that the tool's name must contain"),
};

/** The settings of one agent. */
export const AGENT = {
  enabled: about(flag, "false silences this agent"),
  sound: about(flag, "Play a sound with its banners"),
  icon: about(flag, "Show its icon on its banners"),
};
