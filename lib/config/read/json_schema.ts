import * as z from "zod/mini";
import { AGENT_NAMES } from "../../agents/registry.ts";
import type { Channel } from "../../channels/kit/channel.ts";
import { CHANNELS } from "../../channels/registry.ts";
import type { Section } from "./document.ts";
import { EVENT_NAMES } from "./events.ts";
import { AGENT, COMMON, EVENT, GENERAL } from "./schema.ts";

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
        properties: Object.fromEntries(Object.keys(AGENT_NAMES).map((name) => [name, ref("agent")])),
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
      common: { properties: propertiesOf(COMMON).properties },
      ...Object.fromEntries(CHANNELS.map((channel) => [channel.type, channelSchema(channel)])),
    },
  };
}

function channelSchema({ type, aliases = [], label, settings }: Channel): Section {
  const common = Object.keys(COMMON).map((key) => [key, ref(`common/properties/${key}`)]);
  const { required } = propertiesOf(settings.shape);
  const off = { properties: { enabled: { const: false } }, required: ["enabled"] };
  return {
    title: label,
    ...objectOf(settings.shape, {
      type: { enum: [type, ...aliases] },
      events: ref("events"),
      ...Object.fromEntries(common),
    }),
    ...(required && { if: off, else: { required } }),
  };
}

function objectOf(shape: z.core.$ZodShape, more: Section = {}): Section {
  return { type: "object", properties: { ...more, ...propertiesOf(shape).properties }, additionalProperties: false };
}

function propertiesOf(shape: z.core.$ZodShape): { properties?: Section; required?: string[] } {
  return z.toJSONSchema(z.object(shape), { io: "input" });
}
