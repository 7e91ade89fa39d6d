// `node:util` and `node:buffer` for Deno 1.41, with what they lack there.
export * from "node:buffer";
export * from "node:util";

export const isAscii = (bytes) => bytes.every((byte) => byte < 128);

export const styleText = (_style, text) => text;

/** The old one gives no tokens. This reads `--name`, `--name value` and other words. */
export function parseArgs({ args, options }) {
  const tokens = [];
  for (let index = 0; index < args.length; index++) {
    const name = /^--(.+)/.exec(args[index])?.[1];
    const token = { kind: name ? "option" : "positional", name, rawName: args[index], index };
    tokens.push({ ...token, value: options[name]?.type === "string" ? args[++index] : undefined });
  }
  return { tokens };
}
