// Credentials that a program's syntax points out: `NAME=value`, a header, an option, a clause of SQL.
import { namesCredential } from "./mentions.ts";
import { isOrdinary, isWeakPassword } from "./vocabulary.ts";
import { HIDDEN, isReference } from "./word_shapes.ts";

/** A quoted value, or one that runs to the next space. */
const VALUE = /[b[]?(?:\\?"[^"\n]{0,4096}"?|'[^'\n]{0,4096}'?|`[^`\n]{0,4096}`?)|[!#-_a-~\xa1-\u024f]{1,4096}/y;

/** A name and what links it to a value. The value is left, so that a harmless name does not swallow a secret. */
const NAMED =
  /(?<![\w.-])(?:(--?[a-z][\w-]{1,80}) (?=[^\s-])|([\w.-]{1,80})(?:=(?![=>])|:-(?=\w)|[\\"'\]]{0,3}(?:: \w{1,20})? ?(?:=>|:=|=|:) ?(?=[b[]?\\?["'])|>(?=[^<]{1,200}<\/)))/g;
const HEADERS =
  /\b(?:authorization["']?[:=] ?["']?(?:bearer|basic|token|bot|digest|api-?key) |cookie: (?=[\w-]{1,80}=)(?:\S{1,200}; ){0,20})/gi;

/** What comes before a password on the command lines of programs that take one without naming it. */
const ARGUMENTS = [
  /\b(?:mysql\w*|mariadb[\w-]*|mongo\w*|sshpass|7za?|(?:un)?rar|[a-z]{2,12} login|security) (?:\S{1,80} ){0,10}?-p(?!ass) ?/g,
  /\b(?:(?:sqlcmd|bcp|isql|(?:un)?zip|ipmitool|mosquitto_\w+|ssh-keygen) (?:\S{1,80} ){0,10}?-[PN]|(?:redis|valkey)-cli (?:\S{1,80} ){0,10}?-a|(?:ldap\w+|security) (?:\S{1,80} ){0,10}?-w|openssl (?:\S{1,80} ){0,10}?-k) /g,
  // Beside a user's name, any program's `-p` is a password unless it is a port.
  / (?:-[uU]|--user(?:name)?)[ =]?[\w.@-]{1,80} (?:\S{1,80} ){0,4}?-[pP](?!ass) ?(?![\d:.]{1,30}(?![\w!#]))(?=\S)/g,
  / -(?:u|U|a|-user|-auth)[ =]?["']?[\w.@\\-]{1,80}[:%](?!\d{1,5}\b)| -pass(?:in|out)? pass:|\bsqlplus \w{1,40}\/|\bhtpasswd -\w{0,4}b\w{0,4} \S{1,80} \S{1,80} /g,
  /\b(?:IDENTIFIED (?:WITH \w{1,40} )?BY |identified (?:with \w{1,40} )?by (?=['"]))|(?<=^|[`>] ?)AUTH |\becho (?=\S{1,80} \| ?(?:sudo -S|(?:sudo )?chpasswd|.{0,80}--password-stdin))/g,
];

/** Hides the values of names that hold a credential, and of the headers that carry one. */
export function hideAssignments(line: string): string {
  if (!["=", ":", "-", ">"].some((sign) => line.includes(sign))) return line;
  const named = hideAfter(line, NAMED, ([, option, name], value) => {
    if (option) {
      return !option.startsWith("--no-") && (namesCredential(option) || option.endsWith("-pass")) &&
        !isPartOfSentence(value.replace(/\W$/, ""));
    }
    return namesCredential(name) && !/^(?:true|false|null|none|undefined)\W*$/i.test(value);
  });
  return /ation|okie/i.test(named) ? hideAfter(named, HEADERS) : named;
}

/** As in "added a --token flag". */
function isPartOfSentence(word: string): boolean {
  return isOrdinary(word) && !isWeakPassword(word);
}

/** Hides the passwords in command lines and in SQL. */
export function hideArguments(text: string): string {
  return ARGUMENTS.reduce(
    (result, introduction) => hideAfter(result, introduction, (_, value) => value[0] !== "-"),
    text,
  );
}

/** Hides the value that follows each match, unless it only points to the credential or `isSecret` says no. */
function hideAfter(text: string, introduction: RegExp, isSecret = (_match: string[], _value: string) => true): string {
  let result = "";
  let copied = 0;
  for (const match of text.matchAll(introduction)) {
    if (match.index < copied) continue;
    const start = VALUE.lastIndex = match.index + match[0].length;
    // A backtick here closes the code that the name is in, unless another follows at a word's end.
    if (text[start] === "`" && !/^`[^\s.,][^`]*`/.test(text.slice(start, start + 200))) continue;
    const value = VALUE.exec(text)?.[0];
    const inner = value?.slice(0, 200).replace(/^["'`]|["'`.,;]+$/g, "");
    if (!value || !inner || isReference(inner) || !isSecret(match, value.slice(0, 200))) continue;
    result += text.slice(copied, start) + HIDDEN;
    copied = start + value.length;
  }
  return result + text.slice(copied);
}
