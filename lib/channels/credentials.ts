import { listSettings } from "../base/settings.ts";
import type { Channel } from "./kit/channel.ts";

/** A piece of an address or a header that is shorter than this is a word such as "api" or "Bearer". */
const MIN_PIECE = 8;
/** V8 throws on a much longer pattern, with an error that quotes it. */
const MAX_PATTERN = 4096;

/** The value of an `Authorization` header for a name and a password. */
export function basicAuth(user: string, password: string): string {
  return `Basic ${new TextEncoder().encode(`${user}:${password}`).toBase64()}`;
}

/** HMAC-SHA256 in base64, as every service that checks a signature wants it. */
export async function sign(key: string | Uint8Array<ArrayBuffer>, text: string): Promise<string> {
  const encoder = new TextEncoder();
  const bytes = typeof key === "string" ? encoder.encode(key) : key;
  const hmac = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", hmac, encoder.encode(text))).toBase64();
}

/** Removes a channel's credentials from a text: whole or in part, plain or encoded, as a server may echo them. */
export function hideCredentials(
  text: string,
  channel: Channel,
  settings: Record<string, unknown>,
  proxies: string[],
): string {
  const values = (name: string): string[] => {
    const value = settings[name] ?? [];
    // In a command line, the program and words such as "-n" are no secret, and an error needs them.
    if (Array.isArray(value)) return value.slice(1).filter((word) => word.length >= MIN_PIECE);
    return typeof value === "object" ? Object.values(value) : [String(value)];
  };
  const all = listSettings(channel.settings);
  const secrets = all.filter(({ secret }) => secret).flatMap(({ name }) => values(name));
  const logins = [...proxies, ...all.flatMap(({ name }) => values(name))].flatMap(loginOf);
  if (settings.password) logins.push(`${settings.username ?? ""}:${settings.password}`);
  const pieces = secrets.flatMap(piecesOf);
  const forms = [...secrets, ...logins, ...pieces].filter(Boolean).flatMap(encodings);
  for (const form of forms.sort((a, b) => b.length - a.length)) {
    if (form.length > MAX_PATTERN) {
      if (text.toLowerCase().includes(form.slice(0, MAX_PATTERN).toLowerCase())) {
        return "the reply repeats a credential";
      }
      continue;
    }
    // A short one, such as the topic "ci", would otherwise be cut out of ordinary words.
    const edge = form.length < MIN_PIECE ? ["(?<![a-z0-9])", "(?![a-z0-9])"] : ["", ""];
    text = text.replace(new RegExp(edge.join(RegExp.escape(form)), "gi"), "***");
  }
  return text;
}

function decoded(text: string): string {
  return new URLSearchParams(`v=${text.replaceAll("+", "%2B")}`).get("v")!;
}

function loginOf(address: string): string[] {
  const url = URL.parse(address);
  return url?.password ? [url.password, decoded(url.password), decoded(`${url.username}:${url.password}`)] : [];
}

function piecesOf(secret: string): string[] {
  const url = URL.parse(secret);
  const pieces = url?.host
    ? [url.username, url.pathname + url.search, ...url.pathname.split("/"), ...url.search.split(/[?&][^=&]*=/)]
    : secret.split(/[\s:=]/);
  return pieces.filter((piece) => piece.length >= MIN_PIECE).flatMap((piece) => [piece, decoded(piece)]);
}

function encodings(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const form = new URLSearchParams({ v: secret }).toString().slice(2);
  const encoded = new TextEncoder().encode(secret).toBase64({ omitPadding: true });
  const html = secret.replaceAll("&", "&amp;");
  return [secret, json, json.replaceAll("/", "\\/"), encodeURIComponent(secret.toWellFormed()), form, encoded, html];
}
