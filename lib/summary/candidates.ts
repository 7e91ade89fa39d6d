// Judges one value in a line that speaks of a credential.
import { type Mention, mentionIn, wordsOf } from "./mentions.ts";
import {
  endsClause,
  isDescribed,
  isGiven,
  isNamedAfter,
  isOffered,
  namedBefore,
  type Neighbours,
  opensSomething,
} from "./neighbours.ts";
import { isDescription, isGrammar, isKnown, isOrdinary, isThing, isWeakPassword } from "./vocabulary.ts";
import { HIDDEN, isHashOrId, isIdentifier, isReference, madeUp, withoutTerms } from "./word_shapes.ts";

/** A stretch of a line, and what stands on either side of it. */
export interface Candidate extends Neighbours {
  value: string;
  mention: Mention;
}

/** Where a value stands in its sentence, from the place that is least like a credential's to the one that is most. */
const PLACES = ["described", "loose", "offered", "given", "adjacent", "named"] as const;
type Place = typeof PLACES[number];

/** How a value is spelled: like `hunter2`, `orchard`, `blue_sky`, `export` and `expired`. */
type Look = "numbered" | "unknown" | "uncommon" | "noun" | "state";

/**
 * The least place in which a value is hidden. The odder it looks, and the more plainly the line speaks of a credential,
 * the less its place matters. A look that is not listed is never hidden.
 */
const HIDDEN_FROM: Record<Mention, Record<"quoted" | "bare", Partial<Record<Look, Place>>>> = {
  clear: {
    quoted: { numbered: "described", unknown: "described", uncommon: "offered", noun: "given", state: "adjacent" },
    bare: { numbered: "described", unknown: "described", uncommon: "offered", noun: "named" },
  },
  indirect: {
    quoted: { numbered: "loose", unknown: "loose", uncommon: "named", noun: "named" },
    bare: { numbered: "loose", unknown: "described", uncommon: "given" },
  },
  vague: {
    quoted: { numbered: "offered", unknown: "given", uncommon: "named" },
    bare: { numbered: "offered", unknown: "offered", uncommon: "named" },
  },
};

/** Whether a word, or what a pair of quotes holds, could be a credential. */
export function couldBeCredential(candidate: Candidate, quoted: boolean): boolean {
  const { value, mention } = candidate;
  if (!quoted && /^[A-Za-z][a-z]*$/.test(value)) {
    // Most words of a sentence are settled here, before the patterns below are compiled.
    if (value.length < 4 || isGrammar(value) || /^['’]t/.test(candidate.after)) return false;
    if (isKnown(value) || isDescription(value)) return mention === "clear" && isKnownWordGiven(candidate);
  }
  if (isReference(value)) return false;
  const isVariable = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)*_[A-Z]+$/.test(value);
  if (isVariable) return mention === "clear" && !mentionIn(value) && namedBefore(candidate) === "linked";
  if (value.endsWith(HIDDEN)) return /\d/.test(value);
  if (/^\d[\d ,-]*$/.test(value)) return mention === "clear" && isSecretNumber(candidate);
  if (isHashOrId(value)) return isCalledCredential(candidate);
  if (value.includes(" ") || madeUp(value) === "very" || isLoginPair(candidate)) return true;
  if (value.length < 4 || /^(?:null|undefined|none|true|false|string)$/i.test(value)) return false;
  // This is how a program is told what to sort by.
  if (/\bkey=$/.test(candidate.before) && /^[A-Za-z_.]+(?:\(|$)/.test(value)) return false;
  const look = lookOf(value);
  const least = HIDDEN_FROM[mention][quoted ? "quoted" : "bare"][look];
  const place = placeOf(candidate, quoted);
  if (!least || PLACES.indexOf(place) < PLACES.indexOf(least)) return false;
  return quoted || look === "numbered" || !isPartOfSentence(candidate, look, place);
}

/** Whether an everyday word is the value, as in "the password is test" or "is Temporary", but not "is wrong". */
function isKnownWordGiven(candidate: Candidate): boolean {
  const { value, before, after } = candidate;
  const place = endsClause(after) ? placeOf(candidate, false) : "loose";
  if (!isKnown(value)) return place === "named" || place === "adjacent";
  if (isDescription(value)) return place === "named" && /^[A-Z]/.test(value) && /[a-z:] $/.test(before);
  if (place === "adjacent") return isWeakPassword(value);
  return place === "named" || (place === "given" && / (?:to|as) $/.test(before));
}

function lookOf(value: string): Look {
  const parts = wordsOf(withoutTerms(value)).split(/[ ./:]+/).filter((part) => !/^(?:\d+[a-z]{0,3})?$/.test(part));
  const unknown = parts.filter((part) => !isOrdinary(part)).length;
  if (madeUp(value) || (unknown ? /[a-z]{3}[_.-]\d/ : /[a-z]{3}[_-]\d{3}/).test(withoutTerms(value))) return "numbered";
  const isState = /^[A-Za-z\d]+(?:-[a-z]+)?$/.test(value) && isDescription(value.split("-").at(-1)!);
  if (parts.length === 0 || (isState && parts.some(isKnown))) return "state";
  if (/^[A-Z]{2,4}s?$|'(?:ll|ve|re)$|^(?:single|case|constant)-[a-z]+$/.test(value)) return "state";
  if (isIdentifier(value) || (parts.length > 1 && unknown * 2 < parts.length)) return "uncommon";
  // A word that is ordinary only by its ending may be a `viewonly`.
  return unknown > 0 ? "unknown" : parts.every(isKnown) || /(?:ion|ment|ity)s?$/.test(value) ? "noun" : "uncommon";
}

function placeOf(candidate: Candidate, quoted: boolean): Place {
  const named = namedBefore(candidate);
  if (named === "linked" || isNamedAfter(candidate)) return "named";
  if (named || (quoted && opensSomething(candidate))) return "adjacent";
  if (isDescribed(candidate)) return "described";
  return isGiven(candidate) ? "given" : isOffered(candidate) ? "offered" : "loose";
}

/** Whether a sentence needs a bare word. An unlisted one stays if it is foreign, ends in "s" or follows "a" or "we". */
function isPartOfSentence({ value, before, after }: Candidate, look: Look, place: Place): boolean {
  if (place === "given" && before.endsWith(": ") && /^[A-Z][a-z]+$/.test(value) && /^ [a-z]/.test(after)) return true;
  if (place === "named" && (look === "unknown" || /[_-].+[_-]/.test(value))) return false;
  if (PLACES.indexOf(place) >= PLACES.indexOf("offered") && endsClause(after)) return false;
  const others = wordsOf(before + after).match(/[a-z]{2,}/g) ?? [];
  const isForeign = place !== "adjacent" && !endsClause(after) && !others.some(isGrammar) && !others.every(isOrdinary);
  return look !== "unknown" || isForeign || /^[a-z]*[^sui]s$/.test(value) ||
    /\b(?:the|an?|its|y?our|their|each|every|any|no|can|will|\w\w?ould|must|not|I|we|you) $/i.test(before.slice(-12));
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
  if (value.replaceAll("-", "").length < 4 || value.includes(",") || /^ ?[秒分个次位条行毫年초분개자]/.test(after)) {
    return false;
  }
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
