// Judges one value in a line that speaks of a credential.
import { type Mention, namesCredential, wordsOf } from "./mentions.ts";
import {
  endsClause,
  isDescribed,
  isGiven,
  isNamedAfter,
  isOffered,
  namedBefore,
  type Neighbours,
} from "./neighbours.ts";
import { isOrdinary, isThing, isWeakPassword } from "./vocabulary.ts";
import { HIDDEN, isHashOrId, isIdentifier, isReference, madeUp } from "./word_shapes.ts";

/** A stretch of a line, and what stands on either side of it. */
export interface Candidate extends Neighbours {
  value: string;
  mention: Mention;
}

/** Whether a word, or what a pair of quotes holds, could be a credential. */
export function couldBeCredential(candidate: Candidate, quoted: boolean): boolean {
  const { value, before, mention } = candidate;
  if (isReference(value) || value.endsWith(HIDDEN) || /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)*_[A-Z]+$/.test(value)) return false;
  if (/^\d[\d -]*$/.test(value)) {
    return (mention === "clear" || /\bthe code $/.test(before)) && isSecretNumber(candidate);
  }
  if (value.includes(" ")) return true;
  if (isHashOrId(value)) return isCalledCredential(candidate);
  const look = madeUp(value);
  if (look === "very" || isLoginPair(candidate)) return true;
  if (mention === "indirect" && quoted && !look && !isIdentifier(value)) return couldBeQuotedCredential(candidate);
  if (mention !== "clear") return couldBeUnnamedCredential(candidate, quoted);
  if (look) return !isDescribed(candidate) || /\d\d\d/.test(value);
  return quoted ? couldBeQuotedCredential(candidate) : couldBeBareCredential(candidate);
}

/** Where the line only may speak of a credential, a value has to be both unusual and handed over as one. */
function couldBeUnnamedCredential(candidate: Candidate, quoted: boolean): boolean {
  const { value, before } = candidate;
  const hasNumber = madeUp(value) !== undefined || (/[a-z]{3}\W\d+(?![\d.])/.test(value) && isUnusual(value));
  if (!hasNumber && (!isUnusual(value) || isIdentifier(value))) return false;
  if (isNamedAfter(candidate) && (hasNumber || /\b(?:put|type|enter|paste|use)/i.test(before))) return true;
  if (isDescribed(candidate)) return false;
  if (hasNumber) return isGiven(candidate) || isOffered(candidate);
  if (quoted && /(?:crypted|unlock\w*|authenticat\w*| in)\b.{0,30} (?:with|using) $/i.test(before)) return true;
  const named = namedBefore(candidate);
  return quoted
    ? named === "linked" || (named === "adjacent" && value.length > 8)
    : before.endsWith(" / ") && named === "linked";
}

/** Code is quoted too, so an ordinary word or a program's name for something stays, unless it is given as the value. */
function couldBeQuotedCredential(candidate: Candidate): boolean {
  const { value } = candidate;
  if (/^(?:null|undefined|none|nil|true|false|string)$/i.test(value)) return false;
  const parts = partsOf(value);
  const unusual = parts.filter((part) => !isOrdinary(part));
  const named = namedBefore(candidate);
  // No other thing is called `orchardpass`.
  if (unusual.length === 1 && parts.length === 1 && (named || /..(?:pass|secret|pw)/.test(value))) return true;
  if (isDescribed(candidate)) return false;
  if (named === "linked" || (named && !namesCredential(value))) return true;
  if (value.length < 4) return false;
  if (isGiven(candidate)) return unusual.length > 0 || parts.some(isWeakPassword);
  return unusual.length > 0 && parts.every((part) => unusual.includes(part) || isWeakPassword(part)) &&
    !/[/.:<[(]/.test(value);
}

/** Most of a sentence is words with no quotes, so one of those goes only if it is unusual and in a value's place. */
function couldBeBareCredential(candidate: Candidate): boolean {
  const { value, before, after } = candidate;
  const parts = partsOf(value);
  // Words that are joined into a passphrase stand out wherever they are.
  if (parts.filter((part) => !isOrdinary(part)).length >= 3) return !/[/.]/.test(value);
  const unusual = isUnusual(value);
  if (!unusual && !isWeakPassword(value) && parts.length < 3) return false;
  const named = namedBefore(candidate);
  // In "the secret lives in a file" it is a verb.
  if (named === "adjacent" && /[^s]s$/.test(value) && /^ [a-z]/.test(after)) return false;
  const isComplete = endsClause(after) ||
    (named === "adjacent" && /^ (?:the|it|is|was)\b/.test(after) && /\b(?:with|using) (?:the )?\w+ $/i.test(before));
  if (!isComplete) return unusual && named === "linked" && /_\w+: $/.test(before);
  if (named === "linked") return true;
  if (!unusual || value.length < 4 || /^[A-Z]+s?$/.test(value)) return false;
  return named !== undefined || isGiven(candidate) || (isOffered(candidate) && !isIdentifier(value));
}

function partsOf(value: string): string[] {
  return wordsOf(value).split(/[ ./:]+/).filter((part) => part && !/^\d+$/.test(part));
}

/** Whether half or more of a word's parts are not ordinary. A long number counts as such a part. */
function isUnusual(value: string): boolean {
  const parts = partsOf(value);
  const unusual = parts.filter((part) => !isOrdinary(part) && !/\d/.test(part)).length +
    Number(/[a-z]\W\d{4}/.test(value));
  return unusual > 0 && unusual * 2 >= parts.length && /[A-Za-z\xc0-\uffff]/.test(value);
}

/** A commit's hash and a UUID stay, unless the line calls them a credential. */
function isCalledCredential(candidate: Candidate): boolean {
  const { before, after, value, mention } = candidate;
  const near = wordsOf(before.slice(-32));
  const other = near.search(
    /\b(?:commit\w*|sha\d*|hash|digest|rev\w*|merged|pushed|u?u?id|request|session|trace)\b(?!.*(?:key|token|secret|pass))|提交|커밋/,
  );
  if (other >= 0 || /\b(?:in|at) \(?$/.test(near)) return false;
  const named = mention === "clear" || /\bkeys?\b|키/.test(wordsOf(before + after));
  return named && (value.length > 12 || isGiven(candidate) || /(?:key|token|secret|password) \(?$/.test(near));
}

/** Tells a PIN from a port, a year and a number of things. */
function isSecretNumber(candidate: Candidate): boolean {
  const { value, before, after } = candidate;
  if (value.replaceAll("-", "").length < 4 || /^ ?[秒分个次位条行毫年초분개자]/.test(after)) return false;
  return namedBefore(candidate) !== undefined ||
    /\b(?:(?:the|verification|access|recovery|backup|security) code|OTP) $/i.test(before) ||
    (endsClause(after) &&
      !/(?:\b(?:port|line|issue|ticket|PR|RFC|RSA|in|since|until|of|after|pid|build|error|(?:err)?code|status):?|端口|포트|\() ?$/i
        .test(
          before,
        ));
}

/** `admin/hunter` or `admin:hunter`. */
function isLoginPair(candidate: Candidate): boolean {
  const [, user, password] = /^([\w.@-]+)[/:]([^/:]{3,})$/.exec(candidate.value) ?? [];
  if (!user || /^pass(?:word)?$/.test(password) && /^(?:user|email)/.test(user)) return false;
  if (/^(?:admin|root|guest|demo)$|@/.test(user)) return !isThing(password) || isWeakPassword(password);
  return candidate.mention === "clear" && (!isOrdinary(password) || password === user) &&
    (isGiven(candidate) || /\b(?:with|as|using) $/.test(candidate.before));
}
