import { expandHome } from "../base/locations.ts";
import { optional, required, type Values } from "../base/settings.ts";
import { mapOf, text, type Value } from "../base/values.ts";
import type { Cause } from "../model/proofs.ts";
import { defineChannel, type Delivery, type Request } from "./kit/channel.ts";
import { eventOf } from "./kit/event.ts";

const words: Value<string[]> = {
  read(written) {
    const valid = Array.isArray(written) && written[0] && written.every((word) => text.read(word) !== undefined);
    return valid ? written.map(String) : undefined;
  },
  json: { type: "array", items: text.json },
  expects: 'a list of the program and its arguments, such as ["~/bin/lamp", "--on"]',
};

const settings = {
  run: required(words, {
    description: "The program and its arguments. No shell reads them",
    find: "Any program of yours that reads JSON from its standard input",
    secret: true,
  }),
  env: optional(mapOf(/^\w+$/, text, "an object of variables' names and values"), {
    description: "Variables to set for it, such as a key from secrets.env",
    secret: true,
  }),
};

/** Any program, which reads the webhook's JSON. It is not local, since it may send what it reads anywhere. */
export const command = defineChannel({
  type: "command",
  label: "Command",
  delay: 0,
  program: true,
  limit: { max: 6000, unit: "bytes" },
  settings,
  send: (delivery) => request(delivery),
  withdraw: (delivery, _receipt, cause) => request(delivery, cause),
});

function request(delivery: Delivery<Values<typeof settings>>, cause?: Cause): Request {
  const command = delivery.settings.run.map((word) => expandHome(word));
  const input = JSON.stringify(eventOf(delivery, cause)) + "\n";
  return {
    programs: [{ command, input, env: delivery.settings.env, receipt: () => ({}) }],
    missing: `there is no program "${command[0]}": give its full path as the first word of run`,
  };
}
