// Every pattern in this folder starts at a word's edge or has a bounded repeat, which keeps the work linear. None uses
// a Unicode property class: compiling one would cost the hook more than all the rest.
import { userHome } from "../base/env.ts";
import { printable } from "../base/text.ts";
import { hideArguments, hideAssignments } from "./assignments.ts";
import { leadsIn } from "./markdown.ts";
import { type Mention, mentionIn } from "./mentions.ts";
import { hidePossibleValues } from "./possible_values.ts";
import { isThing, isWeakPassword } from "./vocabulary.ts";
import { HIDDEN, isRandom } from "./word_shapes.ts";

const BLOCKS = /(```|~~~)[^]*?(?:\1|$)|-----BEGIN [A-Z0-9 ]{1,40}-----[^]*?(?:-----END [A-Z0-9 ]{1,40}-----|$)/g;
/** An address with a scheme, or with a login before its host. */
const LINKS =
  /(?<![\w+.-])(?:[A-Za-z][\w+.:-]{1,30}:\/\/|[\w.-]{1,64}:[^\s@]{1,128}@(?!sha256|latest)(?=[A-Za-z]|\d+\.\d+\.\d+\.\d))[^\s\u3000-\u9fff\uac00-\ud7a3\uff01-\uff1f]+/g;
/** An address with no scheme that is a credential in itself: a webhook, a topic, or one with a query. */
const SECRET_ADDRESSES =
  /(?<![\w./-])(?:(?:hooks\.[a-z.]{1,40}|ntfy\.sh|api\.day\.app)\/|[a-z\d.-]{1,80}\.(?:com|org|net|io|cn|app)\/(?:[\w/-]{0,80}(?:hooks?\/|\?\w)))[!-~]+/g;
const VENDOR_TOKENS =
  /(?<![\w-])(?:(?:sk|(?:pk|rk|hf|npm|pypi|tk|key)(?=[\w-]{0,12}[A-Za-z\d]{16})|gh[pousr]|github_pat|gl(?:pat|dt|rt|ptt)|xox[a-z]|xapp|whsec|shp[a-z]{2}|do[opr]_v1|gsk|xai|pplx|r8|sbp|lin_api|dckr_pat|ntn)[-_](?=[\w-]{0,64}[A-Z\d]|[a-z]{20})[\w-]{12}[\w-]*|A[KS]IA[A-Z\d]{16}|(?:AIza|ya29\.|SG\.|hvs\.|eyJ|gtfy|SEC(?=[\da-f]{20})|AGE-SECRET-KEY-)[\w.-]{16}[\w.-]*|(?:bot)?\d{6,12}:[\w-]{30}[\w-]*)/g;
const BASIC = /(\b[Bb]asic )([A-Za-z\d+/]{8,400}={0,2})/g;
const LONG_WORDS = /(?<![\w+/-])[\w+/-]{16}[\w+/-]*=?=?/g;
/** `/home/feed` alone is as likely to be a web page's path, and so is anything after a method's name. */
const HOME_FOLDERS =
  /(?:\b[A-Za-z]:|\/mnt\/[a-z]|(?<![\w/])\/[a-z])[\\/]{1,2}[Uu]sers[\\/]{1,2}(?:[^\\/:*?"<>|\n,]{1,40}(?=[\\/])|[^\s\\/]+)|(?<![\w.~]|(?:GET|POST|route) `?)(?:\/Users\/[^\s/]+|(?:(?:\/var|\/usr)?\/home\/[^\s/]+|\/root)(?=\/))/g;

/** Each step runs only if the text has one of its signs, because compiling all the patterns would cost the hook 2 ms. */
const STEPS: [signs: string[], hide: (text: string) => string][] = [
  [["```", "~~~", "-----"], (text) => text.replace(BLOCKS, (_block, fence) => fence ? "[code]" : HIDDEN)],
  [["://", "@"], (text) => text.replace(LINKS, hideLink)],
  [
    ["hook", "?", "ntfy.sh/", "day.app/"],
    (text) => text.includes("/") ? text.replace(SECRET_ADDRESSES, hideLink) : text,
  ],
  [["asic "], (text) => text.replace(BASIC, (all, word, value) => isLogin(value) ? word + HIDDEN : all)],
  [["/", "\\"], hideHomeFolders],
  [[" -", "chpasswd", "sqlplus", "IDENTIFIED", "identified ", "AUTH "], hideArguments],
];

/**
 * Removes credentials, links, code blocks, home folders and control characters from text.
 *
 * What is a credential by its shape goes wherever it stands. In a line that speaks of a credential, so does every value
 * that could be one.
 */
export function redact(text: string): string {
  return redactAfter("", text);
}

/** Redacts a text in the light of what it follows or answers, such as "The new password:". */
export function redactAfter(introduction: string, text: string): string {
  let result = printable(text);
  for (const [signs, hide] of STEPS) if (signs.some((sign) => result.includes(sign))) result = hide(result);
  if (mayHoldToken(result)) result = result.replace(VENDOR_TOKENS, HIDDEN).replace(LONG_WORDS, hideIfRandom);
  return result.split("\n").map((line) => {
    const mention = mentionAfter(introduction, line);
    const safe = mention ? hidePossibleValues(hideAssignments(line), mention, introduction) : line;
    introduction = nextIntroduction(introduction, line);
    return safe;
  }).join("\n");
}

/** A line that only follows one about a credential, and is not led into by it, speaks of it indirectly. */
function mentionAfter(introduction: string, line: string): Mention | undefined {
  const mention = mentionIn(`${introduction} ${line}`);
  const isLedInto = !introduction || leadsIn(introduction) || "?？|".includes(introduction.at(-1)!);
  return mention === "clear" && !isLedInto && mentionIn(line) !== "clear" ? "indirect" : mention;
}

/** A line that ends in a colon introduces the whole of the list after it, and a table's first row all the others. */
function nextIntroduction(introduction: string, line: string): string {
  const start = line.trimStart();
  if (leadsIn(line) || (start[0] === "|" && !introduction.endsWith("|"))) return line;
  return start === "" || "-*|123456789".includes(start[0]) ? introduction : "";
}

/** A token is a long word, and a path or a name in small letters is none. */
function mayHoldToken(text: string): boolean {
  const words = text.match(/[\w.+/-]{15,}/g) ?? [];
  return words.some((word) => word !== word.toLowerCase() || /\d|[a-z]{17}/.test(word));
}

function hideLink(link: string): string {
  return `[link]${/[.,;:!?)\]>"'`*]*$/.exec(link.slice(-4))![0]}`;
}

/** Tells the base64 of "user:password" from "basic TypeScript". */
function isLogin(word: string): boolean {
  return word.length % 4 === 0 && /^[ -~]+:[ -~]*$/.test(atob(word));
}

function hideHomeFolders(text: string): string {
  const own = userHome();
  const [first, ...rest] = own.length > 5 ? text.split(own) : [text];
  const shortened = first + rest.map((after) => (/^[\w-]/.test(after) ? own : "~") + after).join("");
  return ["home", "sers", "root"].some((sign) => shortened.includes(sign))
    ? shortened.replace(HOME_FOLDERS, (folder) => isWebPage(folder) ? folder : "~")
    : shortened;
}

/** `/home/feed/latest` is nobody's home. */
function isWebPage(folder: string): boolean {
  const name = folder.slice("/home/".length);
  return folder.startsWith("/home/") && isThing(name) && !isWeakPassword(name) && name !== "user" && name !== "runner";
}

function hideIfRandom(word: string, index: number, text: string): string {
  const isHash = /^[\da-f]+$/.test(word) &&
    (word.length === 40 || /commit|sha-?\d|digest|checksum|md5|hash/i.test(text.slice(Math.max(0, index - 30), index)));
  // A branch such as `fix/tax-rounding-Xk29dLq8Rr7w` keeps its words.
  return !isHash && isRandom(word) ? (/^(?:[a-z]{2,15}[/-]){3,}/.exec(word)?.[0] ?? "") + HIDDEN : word;
}
