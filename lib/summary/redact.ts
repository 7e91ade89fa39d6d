// Every pattern here starts at a word's edge or has a bounded repeat, which keeps redaction linear. None uses a
// Unicode property class: compiling one would cost the hook more than all the rest.
import { userHome } from "../base/env.ts";
import { printable } from "../base/text.ts";

const HIDDEN = "[redacted]";

const BLOCKS = /(```|~~~)[^]*?(?:\1|$)|-----BEGIN [A-Z0-9 ]{1,40}-----[^]*?(?:-----END [A-Z0-9 ]{1,40}-----|$)/g;
const LINKS =
  /(?<![\w+.-])(?:[A-Za-z][\w+.:-]{1,30}:\/\/|www\.|(?!java\.)[a-z\d.-]{1,80}\.(?:com|org|net|io|cn|app)\/|ntfy\.sh\/|[\w.-]{1,64}:[^\s@]{1,128}@(?!sha256)(?=[A-Za-z]|\d+\.\d+\.\d+\.\d))[^\s\u3000-\u303f\uff01-\uff1f]+/g;
const VENDOR_TOKENS =
  /(?<![\w-])(?:(?:sk|(?:pk|rk|hf|npm|pypi|tk|key)(?=[\w-]{0,12}[A-Za-z\d]{16})|gh[pousr]|github_pat|gl(?:pat|dt|rt|ptt)|xox[a-z]|xapp|whsec|shp[a-z]{2}|do[opr]_v1|gsk|xai|pplx|r8|sbp|lin_api|dckr_pat|ntn)[-_](?=[\w-]{0,64}[A-Z\d]|[a-z]{20})[\w-]{12}[\w-]*|A[KS]IA[A-Z\d]{16}|(?:AIza|ya29\.|SG\.|hvs\.|eyJ|gtfy|SEC(?=[\da-f]{20})|AGE-SECRET-KEY-)[\w.-]{16}[\w.-]*|(?:bot)?\d{6,12}:[\w-]{30}[\w-]*)/g;
// In these three, a credential follows the first group. The word after "Bearer" is often just English.
const AUTHORIZATION =
  /(\b(?:[Aa]uthorization|AUTHORIZATION)["']?[:=] ?["']?)(?:(?:[Bb]earer|[Bb]asic|[Tt]oken|Bot|Digest|Api-?Key) |(?=[\w-]{0,40}\d))[!#-&(-Z^-~]+/g;
const BEARER =
  /(\bBearer ["']?(?!(?:[Tt]oken|[Aa]uth|JWT|header|scheme|prefix)[a-z]*\b)|\bbearer (?=\S{0,40}\d))[!#-&(-Z^-~]+/g;
const PASSWORD_INTRO =
  /(\b(?:mysql\w*|sshpass|docker login) (?:\S{1,80} ){0,8}?-p ?|(?:密码|密钥|令牌|비밀번호|토큰) ?[:：=是为] ?|\bCookie: (?=\S{1,80}=))(?:\S{1,200}; ){0,20}[!#-&(-Z^-~]+/g;
const BASIC = /(\b[Bb]asic )([A-Za-z\d+/]{8,400}={0,2})/g;
/** A name and what links it to a value. The value is left, so that a harmless name does not swallow a secret. */
const NAMED =
  /(?<![\w.-])([\w.-]{1,80})([\\"'*`\]]{0,3}(?:: \w{1,20}(?= =))?[ \t]{0,8}(?:=>|:=|[=:：])\*{0,2}[ \t]{0,8}|>| \| | (?:is|was|to|for \w{1,40}):? |[ \t](?=[^\s-]))/g;
const VALUE = /[b[]?(?:\\?"[^"\n]{0,4096}"?|'[^'\n]{0,4096}'?|`[^`\n]{0,4096}`?)|[^\s"]{1,4096}/y;
const LONG_WORDS = /(?<![\w+/-])[\w+/-]{24}[\w+/-]*=?=?/g;
const HOMES =
  /(?:\b[A-Za-z]:|\/mnt\/[a-z]|(?<![\w/])\/[a-z])[\\/]{1,2}[Uu]sers[\\/]{1,2}(?:[^\\/:*?"<>|\n,]{1,40}(?=[\\/])|[^\s\\/]+)|(?<![\w.~])(?:(?:\/var|\/usr)?\/(?:home|Users)\/[^\s/]+|\/root(?![\w.-]))/g;

/** Every secret-sounding name has one of these in it, which spares most words the closer look. */
const SECRET_HINT = /token|secret|pass|pw|key|auth|cred|cookie|dsn|sig|webhook|pushover|_pat\b|-u(?:ser)?\b/i;
const PASSWORD = /passw(?:or)?d|passphrase/;
const SECRET_NAME =
  /(?:token|(?:secret|passw(?:or)?d|(?:api|secret|access|private|account)_?key)s?|(?:^|_)(?:key|pass(?:phrase)?|(?:db|pg)pass|pwd?|pat|auth|credentials?|cookie|dsn|sig|signature|webhook|pushover_user))\d?(?:$|_)/;

/** Removes credentials, links, code blocks, home folders and control characters from text. */
export function redact(text: string): string {
  let result = printable(text);
  for (const [sign, hide] of STEPS) if (sign.test(result)) result = hide(result);
  return result;
}

/** Each step runs only if the text has its sign, because compiling all the patterns would cost the hook 2 ms. */
const STEPS: [sign: RegExp, hide: (text: string) => string][] = [
  [/```|~~~|-----/, (text) => text.replace(BLOCKS, (_block, fence) => fence ? "[code]" : HIDDEN)],
  [/[/@]|www\./i, (text) => text.replace(LINKS, (link) => `[link]${/[.,;:!?)\]>"'`*]*$/.exec(link.slice(-4))![0]}`)],
  [/[\w.-]{15}/, (text) => text.replace(VENDOR_TOKENS, HIDDEN)],
  [/uthorization|UTHORIZATION/, (text) => text.replace(AUTHORIZATION, `$1${HIDDEN}`)],
  [/earer /, (text) => text.replace(BEARER, `$1${HIDDEN}`)],
  [/ -p|ookie: |[\u4e00-\ud7a3]/, (text) => text.replace(PASSWORD_INTRO, `$1${HIDDEN}`)],
  [/asic /, (text) => text.replace(BASIC, (all, word, value) => isLogin(value) ? word + HIDDEN : all)],
  [SECRET_HINT, hideNamedValues],
  [/[\\/]/, hideHomes],
  [/[\w+/-]{24}/, (text) => text.replace(LONG_WORDS, (word) => random(word) ? HIDDEN : word)],
];

/** Tells the base64 of "user:password" from "basic TypeScript". */
function isLogin(word: string): boolean {
  return word.length % 4 === 0 && /^[ -~]+:[ -~]*$/.test(atob(word));
}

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
    if (!SECRET_NAME.test(words) && !/^-(?:u|-user)$/.test(name)) continue;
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
  if (/^-(?:u|-user)$/.test(name)) return value.includes(":");
  if (link.includes("=")) return true;
  if (name.startsWith("--")) {
    return !/^--no-/.test(name) && !/^(?:flag|option|argument|is|to|and|or|for)s?\W?$/.test(value);
  }
  if (link === ">") return value.includes("</");
  if (/\.[a-z]{1,4}$/.test(name) && !SECRET_NAME.test(words.replace(/.*_/, ""))) return false;
  // In a sentence, "key" and "auth" are mostly followed by names such as ed25519 or OAuth2.
  const vague = !PASSWORD.test(words) && !/token|secret|_/.test(words);
  if (!/[:：]$/.test(link.replace(/[\s*]+$/, "")) || link[0] === " ") {
    return opaque(value.replace(/\.\w{1,4}\W?$/, "")) && (!vague || value.length >= 12);
  }
  return /["']/.test(link) || (!vague && /^\[?["']/.test(value)) || words.includes("_") || PASSWORD.test(words) ||
    opaque(value);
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
