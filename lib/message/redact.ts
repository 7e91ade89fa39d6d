// Every pattern here starts at a word's edge or has a bounded repeat, which keeps redaction linear. None uses a
// Unicode property class: compiling one would cost the hook more than all the rest.
import { userHome } from "../store/paths.ts";

const HIDDEN = "[redacted]";

// deno-lint-ignore no-control-regex
const CONTROLS = /\x1b\[[0-?]{0,64}[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]/g;
const BLOCKS = /(```|~~~)[^]*?(?:\1|$)|-----BEGIN [A-Z0-9 ]{1,40}-----[^]*?(?:-----END [A-Z0-9 ]{1,40}-----|$)/g;
const LINKS =
  /(?<![\w+.-])(?:[a-z][\w+.:-]{1,30}:\/\/|www\.|[\w.-]{1,80}\.(?:com|org|net|io|cn|app|sh)\/|[\w.-]{1,64}:[^\s@]{1,128}@(?=[a-z]|\d+\.\d+\.\d+\.\d))[^\s\u3000-\u303f\uff01-\uff1f]+/gi;
const VENDOR_TOKENS =
  /(?<![\w-])(?:(?:sk|pk|rk|gh[pousr]|github_pat|gl[a-z]{2,3}|xox[a-z]|xapp|hf|npm|pypi|tk|whsec|shp[a-z]{2}|do[opr]_v1|gsk|xai|pplx|r8|sbp|lin_api|dckr_pat|ntn|key)[-_](?=[\w-]{0,64}[A-Z\d]|[a-z]{20})[\w-]{12}[\w-]*|A[KS]IA[A-Z\d]{16}|(?:AIza|ya29\.|SG\.|hvs\.|eyJ|gtfy|SEC(?=[\da-f]{20})|AGE-SECRET-KEY-)[\w.-]{16}[\w.-]*|(?:bot)?\d{6,12}:[\w-]{30}[\w-]*)/g;
/** Each of these is followed by a credential. The words after a bare "Bearer" or "Basic" are often just English. */
const INTRODUCED =
  /(\b(?:[Aa]uthorization|AUTHORIZATION)["']?[:=] ?["']?(?=\w)|\bBearer (?!(?:[Tt]oken|[Aa]uth|header|scheme|prefix)[a-z]*\b)|\b(?:bearer|[Bb]asic) (?=[\w+/]{0,40}(?:[a-z][A-Z]|\d)[\w+/]{4})|\bmysql\w* (?:\S{1,80} ){0,8}?-p|(?:密码|密钥|令牌|비밀번호|토큰) ?[:：=] ?)(?:(?:[Bb]earer|[Bb]asic|[Tt]oken|Bot|Digest|Api-?Key) )?[!#-&(-Z^-~]+/g;
/** A name and what links it to a value. The value is left, so that a harmless name does not swallow a secret. */
const NAMED = /(?<![\w.-])([\w.-]{1,80})([\\"'*`]{0,2}[ \t]{0,8}(?:=>|:=|[=:：])\*{0,2}[ \t]{0,8}| is | (?=[^\s-]))/g;
const VALUE = /\\?"[^"\n]{0,4096}"?|'[^'\n]{0,4096}'?|[^\s"']{1,4096}/y;
const LONG_WORDS = /(?<![\w+/-])[\w+/-]{24}[\w+/-]*=?=?/g;
const HOMES =
  /(?:\b[a-z]:|\/mnt\/[a-z]|(?<![\w/])\/[a-z])[\\/]{1,2}Users[\\/]{1,2}(?:[^\\/:*?"<>|\n,]{1,40}(?=[\\/])|[^\s\\/]+)|(?<![\w.~])(?:(?:\/var|\/usr)?\/(?:home|Users)\/[^\s/]+|\/root(?![\w.-]))/gi;

/** Every secret-sounding name has one of these in it, which spares most words the closer look. */
const SECRET_HINT = /token|secret|pass|pw|key|auth|cred|cookie|dsn|sig|webhook|pushover|-u\b/i;
const PASSWORD = /(?:passw(?:or)?d|passphrase|(?:^|_)(?:pass|pwd?))$/;
const SECRET_NAME =
  /(?:token|secret|passw(?:or)?d|apikey|(?:^|_)(?:key|pass|passphrase|pwd?|auth|credentials?|cookie|dsn|sig|signature|webhook|pushover_user|accountkey))(?:$|_)/;

/** Removes credentials, links, code blocks, home folders and control characters from text. */
export function redact(text: string): string {
  let result = text.toWellFormed().replace(CONTROLS, "");
  for (const [sign, hide] of STEPS) if (sign.test(result)) result = hide(result);
  return result;
}

/** Each step runs only if the text has its sign, because compiling all the patterns would cost the hook 2 ms. */
const STEPS: [sign: RegExp, hide: (text: string) => string][] = [
  [/```|~~~|-----/, (text) => text.replace(BLOCKS, (_block, fence) => fence ? "[code]" : HIDDEN)],
  [/[/@]|www\./i, (text) => text.replace(LINKS, (link) => `[link]${/[.,;:!?)\]>"'`*]*$/.exec(link.slice(-4))![0]}`)],
  [/[\w.-]{15}/, (text) => text.replace(VENDOR_TOKENS, HIDDEN)],
  [/[:=：]|earer |asic |mysql/, (text) => text.replace(INTRODUCED, `$1${HIDDEN}`)],
  [SECRET_HINT, hideNamedValues],
  [/[\\/]/, hideHomes],
  [/[\w+/-]{24}/, (text) => text.replace(LONG_WORDS, (word) => random(word) ? HIDDEN : word)],
];

function hideHomes(text: string): string {
  const home = userHome();
  return (home.length > 5 ? text.replaceAll(home + (home[0] === "/" ? "/" : "\\"), "~/") : text).replace(HOMES, "~");
}

function hideNamedValues(text: string): string {
  let result = "";
  let copied = 0;
  for (const { 0: all, 1: name, 2: link, index } of text.matchAll(NAMED)) {
    if (index < copied || !SECRET_HINT.test(name)) continue;
    const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").replace(/[.-]/g, "_").toLowerCase();
    if (!SECRET_NAME.test(words) && name !== "-u") continue;
    const start = VALUE.lastIndex = index + all.length;
    const value = VALUE.exec(text)?.[0];
    if (!value || value.startsWith(HIDDEN) || !assigns(name, words, link, value.slice(0, 100))) continue;
    result += text.slice(copied, start) + HIDDEN;
    copied = start + value.length;
  }
  return result + text.slice(copied);
}

/** Tells `token: abc123` from `Fixed the token: it had expired`. */
function assigns(name: string, words: string, link: string, value: string): boolean {
  if (name === "-u") return value.includes(":");
  if (link.includes("=") || name.startsWith("--")) return true;
  if (link === " " || link === " is ") return opaque(value.replace(/\.\w{1,4}\W?$/, ""));
  return /["']/.test(link + value[0]) || words.includes("_") || PASSWORD.test(words) || opaque(value);
}

/** Whether a word looks like a value rather than English. */
function opaque(word: string): boolean {
  return word.length >= 6 && /[\d=]|^[a-z]{20}/i.test(word) && /[a-z]|\d{6}/i.test(word);
}

/** Whether a long word is random text rather than a path, an identifier or a commit's hash. */
function random(word: string): boolean {
  const sample = word.slice(0, 200);
  if (/^[\da-f]{32,}$/i.test(sample)) return word.length !== 40;
  const runs = sample.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /[a-z]/.test(sample) && /[A-Z]/.test(sample) && /\d/.test(sample) && runs.length > sample.length * 0.34;
}
