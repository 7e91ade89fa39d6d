import { AGENTS } from "../../agents/registry.ts";
import { keysOf, listSettings, type Settings } from "../../base/settings.ts";
import type { Channel } from "../../channels/kit/channel.ts";
import { CHANNELS } from "../../channels/registry.ts";
import { AGENT, COMMON, EVENT, GENERAL } from "../../model/config.ts";
import type { Section } from "./document.ts";
import { EVENT_NAMES } from "./events.ts";
import { VERSION_KEY } from "./source.ts";

const ref = (name: string): Section => ({ $ref: `#/$defs/${name}` });
const orSwitch = (schema: Section): Section => ({ anyOf: [{ type: "boolean" }, schema] });

/** The JSON Schema of `notify.json`, for editors. It describes the tidy form of each value; the loader takes more. */
export function jsonSchema(): Section {
  const names = CHANNELS.flatMap(({ type, aliases = [] }) =>
    [type, ...aliases].map((name) => [name, orSwitch(ref(type))])
  );
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Beckon's notify.json",
    allowComments: true,
    allowTrailingCommas: true,
    ...objectOf(GENERAL, {
      $schema: { type: "string" },
      [VERSION_KEY]: { description: "The format of this file", type: "integer", default: 1 },
      channels: {
        description: "Where alerts go. A channel's key is its type, unless it has a type of its own",
        type: "object",
        properties: Object.fromEntries(names),
        additionalProperties: { type: "object", required: ["type"], anyOf: CHANNELS.map(({ type }) => ref(type)) },
      },
      events: ref("events"),
      agents: {
        description: "Each agent's settings",
        type: "object",
        properties: Object.fromEntries(AGENTS.map(({ id }) => [id, ref("agent")])),
        additionalProperties: ref("agent"),
      },
    }),
    $defs: {
      agent: orSwitch(objectOf(AGENT)),
      event: orSwitch(objectOf(EVENT)),
      events: {
        description: "A list of the kinds to send, or each kind's settings",
        anyOf: [
          { type: "array", items: { enum: EVENT_NAMES } },
          objectOf({}, Object.fromEntries(EVENT_NAMES.map((name) => [name, ref("event")]))),
        ],
      },
      common: { properties: propertiesOf(COMMON) },
      ...Object.fromEntries(CHANNELS.map((channel) => [channel.type, channelSchema(channel)])),
    },
  };
}

function channelSchema({ type, aliases = [], label, settings }: Channel): Section {
  const common = keysOf(COMMON).map((key) => [key, ref(`common/properties/${key}`)]);
  const required = listSettings(settings).filter(({ required }) => required).map(({ name }) => name);
  const off = { properties: { enabled: { const: false } }, required: ["enabled"] };
  return {
    title: label,
    ...objectOf(settings, {
      type: { enum: [type, ...aliases] },
      events: ref("events"),
      ...Object.fromEntries(common),
    }),
    ...(required.length > 0 && { if: off, else: { required } }),
  };
}

function objectOf(settings: Settings, more: Section = {}): Section {
  return { type: "object", properties: { ...more, ...propertiesOf(settings) }, additionalProperties: false };
}

function propertiesOf(settings: Settings): Section {
  return Object.fromEntries(
    listSettings(settings).map((it) => [it.name, { description: it.description, default: it.default, ...it.json }]),
  );
}
