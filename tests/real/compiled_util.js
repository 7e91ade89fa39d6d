// `node:util` for Deno 1.41, which has no colours, and whose parseArgs gives no tokens. This one reads
// `--name`, `--name value` and other words.
export * from "node:util";

export const styleText = (_style, text) => text;

export function parseArgs({ args, options }) {
  const tokens = [];
  for (let index = 0; index < args.length; index++) {
    const name = /^--(.+)/.exec(args[index])?.[1];
    const token = { kind: name ? "option" : "positional", name, rawName: args[index], index };
    tokens.push({ ...token, value: options[name]?.type === "string" ? args[++index] : undefined });
  }
  return { tokens };
}
