// What the words around a value say about it, in English, Chinese and Korean.
import { endsWithCredential, mentionIn, namesCredential } from "./mentions.ts";
import { phraseLength } from "./phrase_lists.ts";
import { isGrammar, isThing } from "./vocabulary.ts";

/** What stands on either side of a value. */
export interface Neighbours {
  before: string;
  after: string;
}

/** What leads from a thing to its value. */
const LINK =
  /(?:\b(?:is|(?:it|that)'s|(?<=password)'s|was|were|are|be|equals?|holds|contains|value|reads|became|lautet|remains|stays|becomes|ist|est|es)(?: (?:now|still|just|both|all|again|always|also|\w{3,12}ly)){0,2}:?|\b(?:(?:is|was|got|has been) (?:\w{2,12}ed|left|back|set|reset)|set|reset|changed|rotated|updated|defaults|back) (?:to|as)|(?<=password )(?:as|of)| é|[:=：|→—–是为為成은는は]|[-=]>|成了|为了|改用) ?$/;

const QUALIFIER = /(?<=pass\w*|secret|token|key|PIN) (?:for|of|on|in)(?: [^\s,;:]{1,30}){1,5} ?$/i;

/** Whether a value stands where a sentence gives one: after a link or "set … to", or before "as the password". */
export function isGiven({ before, after }: Neighbours): boolean {
  const isChange = /\b(?:set|reset|chang|rotat|updat|switch|default|revert)\w*\b.*\b(?:to|from) $/i.test(before);
  return LINK.test(before.slice(-30)) || /(?: [/+-]|[用填]) ?$/.test(before.slice(-4)) ||
    (isChange && (mentionIn(before) !== undefined || / it to $/.test(before))) ||
    isNamedAfter({ before, after }) || /^ ?(?:作为|(?:으|\(으\))?로|입니다|이에요|예요|이고|이며)/.test(after);
}

/** Whether the credential's name follows a value, as in "… as the password". */
export function isNamedAfter({ before, after }: Neighbours): boolean {
  if (/^ in(?:to)? /.test(after) && /\b(?:put|type|enter|paste)\w* $/.test(before)) return true;
  return /^ (?:as|is|for) (?:the|your|its|a|their|both) (?:\w+ ){0,2}(?:pass\w*|secret|token|key|PIN)\b(?! [a-z]{5})/
    .test(after);
}

/** Whether a value is offered for use, as in "log in with …" and "try …", or stands alone between punctuation. */
export function isOffered({ before, after }: Neighbours): boolean {
  return /\b(?:with|using|use[ds]?|try|tried|enter(?:ed)?|typed?|chose|picked) $/i.test(before.slice(-12)) ||
    (/(?:(?:,| and| then) |[(（])$/.test(before) && /^(?:[)）,]|\.?$)/.test(after));
}

/** Whether a value is what one logs in, unlocks or decrypts with. */
export function opensSomething({ before }: Neighbours): boolean {
  return /(?:crypt\w*|unlock\w*|authenticat\w*| in)\b.{0,30} (?:with|using) $/i.test(before.slice(-60));
}

/**
 * How the credential's name leads to a value, if it comes right before: `linked` as in "password is …", and `adjacent`
 * as in "password …". A user's name and a slash count as linked.
 */
export function namedBefore({ before }: Neighbours): "linked" | "adjacent" | undefined {
  const near = before.slice(-70);
  if (/\S ?\/ ?$/.test(near)) {
    return /\b(?:in|login|auth|creds|credentials?|account|admin|root)\b|@|[^ -~]/i.test(near) ? "linked" : undefined;
  }
  const withoutLink = near.replace(LINK, "");
  // In "the password for the VM is", the name is three words further back.
  const subject = withoutLink === near ? near : withoutLink.replace(QUALIFIER, "");
  const lead = subject.replace(/[`"' (（,]{1,4}$/, "");
  const name = /[\w.-]*$/.exec(lead.slice(-40))![0];
  const isName = namesCredential(name) || /^(?:pin|pass|key|login)$/i.test(name) ||
    endsWithCredential(lead.replace(/[를을가이を]$/, ""));
  return !isName ? undefined : withoutLink === near ? "adjacent" : "linked";
}

/** Whether nothing follows that would make the word before it part of a longer phrase. */
export function endsClause(after: string): boolean {
  const next = /^ ([A-Za-z]+)/.exec(after)?.[1];
  return next === undefined ||
    (isGrammar(next) && !/^(?:the|an?|up|out|it|its|this|that|of|all|is|are|was)$/.test(next));
}

/** Parts of a program that say nothing against a value beside them being a credential. */
const NEUTRAL_THINGS =
  "pass*, secret*, token*, key*, cred*, value*, string*, code*, use, uses, log*, work*, bearer, text, input, type*, match*, fix*, reset*";

function isOtherThing(word = ""): boolean {
  return isThing(word) && !phraseLength(word.toLowerCase(), NEUTRAL_THINGS);
}

/** Whether the words after a value name what it is, as in "the `users` table". */
function startsWithThing(after: string): boolean {
  return isOtherThing(/^ ([A-Za-z]+)/.exec(after)?.[1]) ||
    /^ ?(?:用户|[账帐][号户]|的|表|字段|函数|模块|文件|分支|日志|页面|中|里|계정|사용자|테이블|필드|함수|모듈|모델|파일|브랜치|에|의)/
      .test(after);
}

/** Whether a value is said to be something else, as in "in `staging`", "user `ops`" and "the type is `text`". */
export function isDescribed({ before, after }: Neighbours): boolean {
  const near = before.slice(-40);
  return startsWithThing(after) || isOtherThing(/([A-Za-z]+) $/.exec(near)?.[1]) ||
    /\b(?:in|into|on|at|under|via|by|for|of|named|called|run|ran|in as) $/i.test(near) ||
    /(?:\b(?:(?:user)?name|type|header|column|format|algorithm|autocomplete|placeholder|helper|error|failure|scope|prefix|variable|branch|provider)(?: is| to|"?[:=])|\buser:|(?:[账帐][号户]|用户名?)[是为:：]?|在|(?:아이디|계정)[는은:]?) ?$/i
      .test(near);
}
