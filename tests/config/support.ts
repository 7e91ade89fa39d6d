import { loadConfig } from "../../lib/config/read/load.ts";

/** Loads `content` as a notify.json. Bytes and text are written as they are, and anything else as JSON. */
export function load(content, { env = {}, secrets = undefined } = {}) {
  const folder = Deno.makeTempDirSync({ prefix: "beckon-" });
  try {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    Deno.writeFileSync(
      `${folder}/notify.json`,
      content instanceof Uint8Array ? content : new TextEncoder().encode(text),
    );
    if (secrets !== undefined) Deno.writeTextFileSync(`${folder}/secrets.env`, secrets);
    const { path: _, stamps: _stamps, ...config } = loadConfig(
      { folder },
      (name) => ({ HOME: folder, DISPLAY: "none", ...env })[name],
    );
    return config;
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

/** The configuration that a sandbox's commands see. */
export const configOf = (box) =>
  loadConfig({ folder: `${box.home}/.config/beckon` }, (name) => ({ DISPLAY: "none", ...box.env })[name]);
export const namesOf = (config) => config.channels.map(({ name }) => name);
export const channelOf = (config, name) => config.channels.find((channel) => channel.name === name);
export const kindsOf = ({ events }) => Object.keys(events).filter((kind) => events[kind].enabled);
export const problemsOf = (config) => config.problems.map(({ scope, text }) => `${scope}: ${text}`).join("\n");
