import { Buffer } from "node:buffer";
import { shortPath } from "./short_path.ts";

/** What neither cmd.exe nor PowerShell treats specially inside a word, apart from the backslash. */
const ORDINARY = String.raw`\p{L}\p{M}\p{N}_.~:/\-`;
const SPECIAL = String.raw`[^${ORDINARY}\\]`;
const HAS_SPECIAL = new RegExp(SPECIAL, "u");

/**
 * What to put in quotes. They open at the first special character, since PowerShell takes a leading quote for a string
 * to print, and before a backslash, since a program takes `\"` for a literal quote. They close after `$` or `%` where a
 * variable's name would follow, since both shells expand those inside quotes.
 */
const QUOTED = new RegExp(String.raw`\\?(?=${SPECIAL}).*?(?:[$%](?=[${ORDINARY}])|$)`, "gu");

/** What PowerShell acts on even in those quotes, with no escape that cmd.exe would also take. */
const UNQUOTABLE = /[`"\u201c-\u201e]|\$[$^({]/;

/**
 * A hook's line for Windows: `command` (an absolute program and its arguments), then `--encoded` and `data` as
 * base64url JSON. cmd.exe and PowerShell read it alike. Only a folder that exists has an 8.3 name, so create the
 * folders first, or a later call may give another line. Throws if a path cannot be written for both shells.
 */
export function windowsCommandLine(command: string[], data: object, shorten = shortPath): string {
  const encoded = Buffer.from(JSON.stringify(data)).toString("base64url");
  return [...command.map((word) => forBothShells(word, shorten)), "--encoded", encoded].join(" ");
}

function forBothShells(word: string, shorten: (path: string) => string): string {
  if (/^--[\w=-]+$/.test(word)) return word;
  const names = word.split(/[\\/]/);
  // Plain names stay as they are, so that the line does not depend on whether they exist yet.
  const short = names.map((name, index) =>
    HAS_SPECIAL.test(name) ? shorten(names.slice(0, index + 1).join("\\")).split("\\").at(-1) : name
  ).join("\\");
  if (!HAS_SPECIAL.test(short)) return short;
  // An 8.3 name keeps ' & $ and the like: "Pat O'Neil" is PATO'N~1.
  const path = [names.join("\\"), short].find((form) => !UNQUOTABLE.test(form));
  if (path !== undefined) return path.replace(QUOTED, '"$&"');
  throw new Error(
    `Cannot write "${word}" so that both cmd.exe and PowerShell run it, because it contains ` +
      `${UNQUOTABLE.exec(word)?.[0]}: set the agent's home to a folder without that`,
  );
}
