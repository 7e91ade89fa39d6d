// What a word's spelling says about whether it could be a credential.

/** Stands where a credential was. */
export const HIDDEN = "[redacted]";

/** Technical terms that have digits in them, and are no sign of a made-up value. */
const TERMS =
  /(?:sha|md|aes|rsa|hs|rs|es|ed|base|utf|u?int|float|ipv|tls|ssl|http|oauth|argon|pbkdf|blake|chacha|poly|curve|x(?=25519)|secp|pkcs|rfc|iso|wpa|fido|python|node|sqlite|boto|psycopg|arm|amd|win|auth|route|log)v?\d{1,5}(?:id|mb4|[kr]1|[bij](?![a-z]))?|i18n|l10n|a11y|k8s|e2e|ec2|2fa|x509|1password|neo4j/gi;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Whether a word could be a commit's hash or a UUID. */
export function isHashOrId(word: string): boolean {
  return /^(?!ed25519)(?:[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64})$/.test(word) || UUID.test(word);
}

/** Whether a long word is random text rather than a path or an identifier. */
export function isRandom(word: string): boolean {
  const sample = word.slice(0, 200);
  if (/(?:^|[_-])(?:0x)?[\da-f]{32}/i.test(sample)) return true;
  if (!/\d/.test(sample)) return /^[A-Za-z]{20,}$/.test(sample) && isUnpronounceable(sample);
  if (sample.length >= 20 && /[a-z]/.test(sample) && /[A-Z]/.test(sample) && isChoppy(sample)) return true;
  return sample.split(/[_/+=-]/).some((part) =>
    part.length >= 16 && /[g-z]/i.test(part) &&
    (isChoppy(part) || isUnpronounceable(part) ||
      /[a-z]\d+[a-z]+\d+[a-z]|[A-Z]\d+[A-Z]+\d+[A-Z]/.test(withoutTerms(part)))
  );
}

/** A word with a hyphen in place of each technical term that has digits. */
export function withoutTerms(word: string): string {
  // Only at the start of a word or of a hump: `flowers2024` holds no `RS2024`.
  const startsPart = (index: number): boolean =>
    index === 0 || /^(?:[^A-Za-z].|[a-z][A-Z])/.test(word.slice(index - 1, index + 1));
  return word.replace(TERMS, (term, index) => startsPart(index) ? "-" : term);
}

/** Whether it changes between capitals, small letters and digits more often than a name in camel case does. */
function isChoppy(word: string): boolean {
  return (withoutTerms(word).match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []).length > word.length * 0.34;
}

function isUnpronounceable(word: string): boolean {
  const letters = word.replace(/\d/g, "");
  return letters.length >= 8 && letters.replace(/[^aeiouy]/gi, "").length < letters.length * 0.28 &&
    /[b-df-hj-np-tv-xz]{5}|[B-DF-HJ-NP-TV-XZ]{5}/.test(letters);
}

/** Whether a word points to a value, or is something else that a program names: a variable, a file, a call, a date. */
export function isReference(word: string): boolean {
  return /^(?:\[(?:redacted|link|code)\]|\$\{?[A-Z_][A-Z\d_]*\}?$|\$(?:\(|\{(?!\w+:?[-=][^}$]))|%\w+%$|<[\w -]+>$|\{\D*\}$|[*x•.…]+$|--?[a-z][a-z-]*$|~?\.{0,2}\/[\w.{}:*/?=&-]*$|\.[a-z][\w./-]*$|@[A-Za-z][A-Za-z/-]*$|#\d+$)/
    .test(word) ||
    /^(?:[A-Za-z_][\w.:]*\((?:[\w ,.]*\))?$|[\w@./\\*-]+\.(?:[cm]?[jt]sx?|json[cl]?|ya?ml|toml|md|py|r[bs]|go|java|kt|swift|php|c(?:s|ss|pp|onf|fg|rt|sv)?|h(?:tml)?|sh|sql|t(?:xt|f)|env|ini|xml|lock|log|pem|pub|key|vue|exs?|example|local|properties)(?::\d+){0,2}$|(?:process\.env|os\.environ|req|request|self|this|config|settings|env|secrets|user)[.[][A-Za-z_.]*$)/
      .test(word) ||
    /^(?:v?\d{1,4}(?:\.[\dx]{1,3}){1,3}|\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?|\d\d?:\d\d(?::\d\d)?|[\w.+-]+@[a-z][a-z-]*\d*(?:\.[a-z]{2,})+|[a-z@/-]+@[\^~v]?\d+\.[\d.]+|(?:localhost|[\d.]{7,15}):\d+)$/
      .test(word);
}

/**
 * How made-up a word looks. `very`: like `Vb7tQm2x` or `Tilde#88`, which nothing but a credential does. `somewhat`:
 * like `hunter2`, which a name may too.
 */
export function madeUp(word: string): "very" | "somewhat" | undefined {
  if (word.length < 4) return undefined;
  if (/^[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){2,}$/.test(word) || UUID.test(word)) return "very";
  if (/^[A-Z][a-z]{2,}[_-]\d{2,}$/.test(word)) return "very";
  const rest = withoutTerms(word);
  // This is how `ssh` is given a user and a host.
  if (/^[a-z][a-z-]{1,30}@[a-z][a-z-]+$/.test(word)) return "somewhat";
  if (/[A-Za-z]/.test(rest) && /[!#$%^&*@?~+]\w|\w[#$%^&@]|\d[!*?]|\w==$/.test(rest)) return "very";
  // A short code such as `v2`, `TS2345` or `30min` is no value.
  const parts = rest.split(/[^A-Za-z\d]+/).filter((part) =>
    !/^(?:[A-Za-z]{0,2}\d{1,4}[a-z]?|\d+(?:[a-z]{1,3}|x\d+|[KMG]i?B|bits?|days?|hours?)?)$/.test(part)
  );
  const mixed = parts.filter((part) => /\d/.test(part));
  const scrambled = (part: string): boolean =>
    part.length >= 8 && (isChoppy(part) || (part.length >= 12 && isUnpronounceable(part)));
  const digitsAmongLetters = /\d[A-Za-z]+\d|(?:[A-Z][a-z]+|[a-z]{4})\d\d|[a-z]\d+[a-z]|^[A-Z]?[a-z]\d[A-Z]/;
  if (parts.some(scrambled) || mixed.some((part) => digitsAmongLetters.test(part))) return "very";
  const inGroups = /^(?:(?=\w*\d)(?=\w*[a-z])[a-z\d]{4,6}(?:-|$)){2,}$/i.test(rest);
  return mixed.length > 0 || inGroups || /^[A-Za-z]+[([{]\w*\d\w*[)\]}]\w/.test(word) ? "somewhat" : undefined;
}

/** Whether a word is written as programs write names: `camelCase`, `snake_case`, `a.b`, `a/b` or `Two-Words`. */
export function isIdentifier(word: string): boolean {
  return /[a-z][A-Z]|\w(?:[_./]|::)\w|^[A-Z][a-z]*-[A-Z]|^[A-Z]{2,5}(?:s|-\d+)?$|[<[(]/.test(word);
}
