// Judges one value in a line that speaks of a credential.
import { endsWithCredential, type Mention, mentionIn, wordsOf } from "./mentions.ts";
import {
  endsClause,
  isDescribed,
  isGiven,
  isNamedAfter,
  isOffered,
  namedBefore,
  type Neighbours,
  opensSomething,
  startsWithThing,
} from "./neighbours.ts";
import { isDescription, isKnown, isOrdinary, isThing, isWeakPassword } from "./vocabulary.ts";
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
type Look = "numbered" | "unknown" | "uncommon" | "noun" | "description";

/**
 * The least place in which a value is hidden. The odder it looks, and the more plainly the line speaks of a credential,
 * the less its place matters. A look that is not listed is never hidden.
 */
const HIDDEN_FROM: Record<Mention, Record<"quoted" | "bare", Partial<Record<Look, Place>>>> = {
  clear: {
    quoted: { numbered: "described", unknown: "loose", uncommon: "offered", noun: "given", description: "adjacent" },
    bare: { numbered: "described", unknown: "offered", uncommon: "offered", noun: "named" },
  },
  indirect: {
    quoted: { numbered: "loose", unknown: "loose", uncommon: "named", noun: "named" },
    bare: { numbered: "loose", unknown: "offered" },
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
    if (value.length < 4 || isDescription(value)) return false;
    if (isKnown(value)) return mention === "clear" && endsClause(candidate.after) && isKnownWordGiven(candidate);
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
  if (mention !== "vague" && look === "unknown" && isStrayWord(candidate, quoted)) return true;
  const least = HIDDEN_FROM[mention][quoted ? "quoted" : "bare"][look];
  if (!least) return false;
  const place = placeOf(candidate, quoted);
  if (PLACES.indexOf(place) < PLACES.indexOf(least)) return false;
  return quoted || look === "numbered" || !isPartOfSentence(candidate, look, place);
}

/** Whether an everyday word is the value, as in "the password is test" and "I set the password to test". */
function isKnownWordGiven(candidate: Candidate): boolean {
  const place = placeOf(candidate, false);
  if (place === "adjacent") return isWeakPassword(candidate.value);
  return place === "named" || (place === "given" && / (?:to|as) $/.test(candidate.before));
}

function lookOf(value: string): Look {
  const parts = partsOf(withoutTerms(value));
  const unknown = parts.filter((part) => !isOrdinary(part)).length;
  if (madeUp(value) || (unknown ? /[a-z]{3}[_.-]\d/ : /[a-z]{3}[_-]\d{3}/).test(withoutTerms(value))) return "numbered";
  if (
    parts.length === 0 || /^[A-Z]{2,4}s?$/.test(value) ||
    (/^[A-Za-z\d]+(?:-[a-z]+)?$/.test(value) && isDescription(value.split("-").at(-1)!))
  ) {
    return "description";
  }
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

/** Whether a word with no quotes is a verb, as in "the secret lives in a file", or only starts a phrase or an item. */
function isPartOfSentence({ value, before, after }: Candidate, look: Look, place: Place): boolean {
  if (place === "given" && before.endsWith(": ") && /^[A-Z][a-z]+$/.test(value) && /^ [a-z]/.test(after)) return true;
  if (place === "adjacent" && /^[a-z]*[^s]s$/.test(value) && /^ [a-z\d]/.test(after)) return true;
  if (look === "unknown" && (place === "named" || (place === "adjacent" && after.startsWith(" the ")))) return false;
  return !endsClause(after);
}

/** Whether an unknown word is long and no part of the sentence's grammar: it has no article, and describes no thing. */
function isStrayWord({ value, before, after }: Candidate, quoted: boolean): boolean {
  if (!/^[a-z]{7,}$/.test(value) || startsWithThing(after) || (!quoted && endsWithCredential(value))) return false;
  if (quoted) return true;
  // After another unknown word, it is more likely that the sentence is in another language.
  return !value.endsWith("s") && isOrdinary(/\b([a-z]{3,}) $/.exec(before.slice(-20))?.[1] ?? "") &&
    !/\b(?:the|an?|its|your|their|each|every|any|no|can|could|will|would|must|not|n't|to|I|we|you) (?:\w+ )?$/i.test(
      before.slice(-30).replace(/passw\w+ (?:\w\w )?$/i, ". "),
    );
}

function partsOf(value: string): string[] {
  return wordsOf(value).split(/[ ./:]+/).filter((part) => part && !/^\d+$/.test(part));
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
