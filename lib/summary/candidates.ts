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
  startsWithThing,
} from "./neighbours.ts";
import { isKnown, isOrdinary, isThing, isWeakPassword } from "./vocabulary.ts";
import { HIDDEN, isHashOrId, isIdentifier, isReference, madeUp } from "./word_shapes.ts";

/** A stretch of a line, and what stands on either side of it. */
export interface Candidate extends Neighbours {
  value: string;
  mention: Mention;
}

/** Whether a word, or what a pair of quotes holds, could be a credential. */
export function couldBeCredential(candidate: Candidate, quoted: boolean): boolean {
  const { value, mention } = candidate;
  if (isReference(value) || value.endsWith(HIDDEN) || /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)*_[A-Z]+$/.test(value)) return false;
  if (/^\d[\d -]*$/.test(value)) {
    return mention === "clear" && isSecretNumber(candidate);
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

/** Code is quoted too, so a known word or a program's name for something stays, unless it is given as the value. */
function couldBeQuotedCredential(candidate: Candidate): boolean {
  const { value, after } = candidate;
  if (/^(?:null|undefined|none|nil|true|false|string)$/i.test(value)) return false;
  const parts = partsOf(value);
  const unknown = parts.filter((part) => !isKnown(part));
  const named = namedBefore(candidate);
  const isStrangeWord = parts.length === 1 && unknown.length === 1;
  if (isStrangeWord && (named || (value.length >= 7 && !startsWithThing(after)))) return true;
  if (isDescribed(candidate)) return false;
  if (named === "linked" || (named && !namesCredential(value))) return true;
  if (value.length < 4) return false;
  if (isGiven(candidate)) return unknown.length > 0 || parts.length > 1 || isWeakPassword(value);
  if (/[/.:<[(]/.test(value)) return false;
  return parts.every((part) => unknown.includes(part) || isWeakPassword(part))
    ? unknown.length > 0 || isOffered(candidate)
    : /\d$/.test(value) && isOffered(candidate);
}

/** Most of a sentence is words with no quotes, so one of those goes only if it is strange or in a value's place. */
function couldBeBareCredential(candidate: Candidate): boolean {
  const { value, before, after } = candidate;
  const parts = partsOf(value);
  // Words that are joined into a passphrase stand out wherever they are.
  if (parts.filter((part) => !isOrdinary(part)).length >= 3) return !/[/.]/.test(value);
  if (isStrayWord(candidate) || (endsClause(after) && isPasswordItself(candidate))) return true;
  const unusual = isUnusual(value) || (/\d{3}/.test(value) && /[A-Za-z]/.test(value) && value.length > 9);
  if (!unusual && !isWeakPassword(value) && parts.length < 3) return false;
  const named = namedBefore(candidate);
  // In "the secret lives in a file" it is a verb.
  if (named === "adjacent" && /[^s]s$/.test(value) && /^ [a-z]/.test(after)) return false;
  if (!endsClause(after)) return unusual && named === "linked" && /_\w+: $/.test(before);
  if (named === "linked") return true;
  if (!unusual || value.length < 4 || /^[A-Z]+s?$/.test(value)) return false;
  return named !== undefined || isGiven(candidate) || (isOffered(candidate) && !isIdentifier(value));
}

/** A long, unknown word that is no part of the sentence's grammar: it has no article, and describes no thing. */
function isStrayWord({ value, before, after }: Candidate): boolean {
  // After another unknown word, it is more likely that the sentence is in another language.
  if (!isOrdinary(/\b([a-z]{3,}) $/.exec(before.slice(-20))?.[1] ?? "")) return false;
  return /^[a-z]{6,}[^s\W]$/.test(value) && !isOrdinary(value) && !startsWithThing(after) &&
    !/\b(?:the|an?|its|your|their|each|every|any|no|can|could|will|would|must|not|n't|to|I|we|you) (?:\w+ )?$/i.test(
      before.slice(-30).replace(/passw\w+ $/i, ". "),
    );
}

/** "The password is wrong" says how it is, while a noun or a name in that place can only give it. */
function isPasswordItself({ value, before }: Candidate): boolean {
  return /\bpassword (?:is|was|(?:is |was )?(?:re)?set to|changed to) (?:now )?$/i.test(before.slice(-40)) &&
    (isThing(value) || /^[A-Z][a-z]+$|(?:tion|ment|ity)$/.test(value));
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
    /\b(?:commit\w*|sha\d*|hash|digest|rev\w*|merged|pushed|tagged|picked|u?u?id|request|session|trace)\b(?!.*(?:key|token|secret|pass))|提交|커밋/,
  );
  if (other >= 0 || /\b(?:in|at) \(?$/.test(near)) return false;
  const named = mention === "clear" || /\bkeys?\b|키/.test(wordsOf(before + after));
  return named && (value.length > 12 || isGiven(candidate) || /(?:key|token|secret|password) \(?$/.test(near));
}

/** Tells a PIN from a port, a year and a number of things. */
function isSecretNumber(candidate: Candidate): boolean {
  const { value, before, after } = candidate;
  if (value.replaceAll("-", "").length < 4 || /^ ?[秒分个次位条行毫年초분개자]/.test(after)) return false;
  const isOtherNumber =
    /(?:\b(?:port|line|issue|ticket|PR|RFC|RSA|in|since|until|of|after|pid|build|status|(?:err|error ?|exit |status )(?:code)?):?|端口|포트|\() ?$/i;
  if (namedBefore(candidate)) return true;
  return !isOtherNumber.test(before.slice(-20)) && (endsClause(after) || /\b(?:code|OTP) $/.test(before.slice(-10)));
}

/** `admin/hunter` or `admin:hunter`. */
function isLoginPair(candidate: Candidate): boolean {
  const [, user, password] = /^([\w.@-]+)[/:]([^/:]{3,})$/.exec(candidate.value) ?? [];
  if (!user || /^pass(?:word)?$/.test(password) && /^(?:user|email)/.test(user)) return false;
  if (/^(?:admin|root|guest|demo)$|@/.test(user)) return !isThing(password) || isWeakPassword(password);
  return candidate.mention === "clear" && (!isOrdinary(password) || password === user) &&
    (isGiven(candidate) || /\b(?:with|as|using) $/.test(candidate.before));
}
