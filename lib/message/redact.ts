// Every pattern here starts at a word's edge or has a bounded repeat, which keeps redaction linear. None uses a
// Unicode property class: compiling one would cost the hook more than all the rest.
import { userHome } from "../store/paths.ts";

const HIDDEN = "[redacted]";

// deno-lint-ignore no-control-regex
const CONTROLS = /\x1b\[[0-?]{0,64}[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]/g;
const BLOCKS = /(```|~~~)[^]*?(?:\1|$)|-----BEGIN [A-Z0-9 ]{1,40}-----[^]*?(?:-----END [A-Z0-9 ]{1,40}-----|$)/g;
const LINKS =
  /(?<![\w+.-])(?:[a-z][\w+.:-]{1,30}:\/\/|www\.|[\w.-]{1,80}\.(?:com|org|net|io|cn|app|sh)\/|[\w.-]{1,64}:[^\s@]{1,128}@(?=\w))[^\s\u3000-\u303f\uff01-\uff1f]+/gi;
const VENDOR_TOKENS =
  /(?<![\w-])(?:(?:sk|pk|rk|gh[pousr]|github_pat|gl[a-z]{2,3}|xox[a-z]|xapp|hf|npm|pypi|tk|whsec|shp[a-z]{2}|do[opr]_v1|gsk|xai|pplx|r8|sbp|lin_api|dckr_pat|ntn|key)[-_](?=[\w-]{0,64}[A-Z\d]|[a-z]{20})[\w-]{12,}|A[KS]IA[A-Z\d]{16}|(?:AIza|ya29\.|SG\.|hvs\.|eyJ|gtfy|SEC(?=[\da-f]{20})|AGE-SECRET-KEY-)[\w.-]{16,}|(?:bot)?\d{6,12}:[\w-]{30,})/g;
const SCHEMES = /\b(Bearer|Basic|Authorization["']?[:=] ?["']?(?:[a-z]{4,10} )?) ?([\w.~+/=-]+)/gi;
const VALUE = String.raw`(\\?"[^"\n]{0,4096}"?|'[^'\n]{0,4096}'?|[^\s"']+)`;
// The value is only looked at, so that a harmless name does not swallow the secret after it.
const NAMED = new RegExp(
  String.raw`(?<![\w.-])([\w.-]{1,80})([\\"'*\x60]{0,2}[ \t]{0,8}(?:=>|:=|[=:：])\*{0,2}[ \t]{0,8}| is | (?=[^\s-]))`,
  "g",
);
const VALUE_HERE = new RegExp(VALUE, "y");
const LONG_WORDS = /(?<![\w+/-])[\w+/-]{24,}=?=?/g;
const HOMES =
  /(?:\b[a-z]:|\/mnt\/[a-z]|(?<![\w/])\/[a-z])[\\/]{1,2}Users[\\/]{1,2}(?:[^\\/:*?"<>|\n,]{1,40}(?=[\\/])|[^\s\\/]+)|(?<![\w.~])(?:(?:\/var|\/usr)?\/(?:home|Users)\/[^\s/]+|\/root(?![\w.-]))/gi;

const PASSWORD = /(?:passw(?:or)?d|passphrase|(?:^|_)(?:pass|pwd?))$/;
const SECRET_NAME =
  /(?:token|secret|passw(?:or)?d|apikey|(?:^|_)(?:key|pass|passphrase|pwd?|auth|credentials?|cookie|dsn|sig|signature|webhook|pushover_user|accountkey))(?:$|_)/;

/** Removes credentials, links, code blocks, home folders and control characters from text. */
export function redact(text: string): string {
  const plain = text.toWellFormed().replace(CONTROLS, "")
    .replace(BLOCKS, (_block, fence) => fence ? "[code]" : HIDDEN)
    .replace(LINKS, (link) => `[link]${/[.,;:!?)\]>"'`*]{0,4}$/.exec(link.slice(-4))![0]}`)
    .replace(VENDOR_TOKENS, HIDDEN)
    .replace(
      SCHEMES,
      (all, scheme, value) => /^auth/i.test(scheme) || opaque(value) ? all.slice(0, -value.length) + HIDDEN : all,
    );
  return hideHomes(hideNamedValues(plain)).replace(LONG_WORDS, (word) => random(word) ? HIDDEN : word);
}

function hideHomes(text: string): string {
  const home = userHome();
  return (home.length > 5 ? text.replaceAll(home + (home[0] === "/" ? "/" : "\\"), "~/") : text).replace(HOMES, "~");
}

function hideNamedValues(text: string): string {
  let result = "";
  let copied = 0;
  for (const { 0: all, 1: name, 2: link, index } of text.matchAll(NAMED)) {
    if (index < copied) continue;
    const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").replace(/[.-]/g, "_").toLowerCase();
    if (!SECRET_NAME.test(words) && name !== "-u") continue;
    const start = VALUE_HERE.lastIndex = index + all.length;
    const value = VALUE_HERE.exec(text)?.[0];
    if (!value || value.startsWith(HIDDEN) || !assigns(name, words, link, value)) continue;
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
  return word.length >= 6 && /\d/.test(word) && /[a-z]/i.test(word) || word.length >= 8 && /[a-z][A-Z].*=$/.test(
        word.slice(-200),
      ) ||
    /^[a-z]{20}/i.test(word);
}

/** Whether a long word is random text rather than a path, an identifier or a commit's hash. */
function random(word: string): boolean {
  if (/^[\da-f]{32,}$/i.test(word)) return word.length !== 40;
  const sample = word.slice(0, 200);
  const runs = sample.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /[a-z]/.test(sample) && /[A-Z]/.test(sample) && /\d/.test(sample) && runs.length > sample.length * 0.34;
}
