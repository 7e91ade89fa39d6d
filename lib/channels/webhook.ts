import { optional, required, type Values } from "../base/settings.ts";
import { address, mapOf, matching } from "../base/values.ts";
import type { Cause } from "../model/proofs.ts";
import { sign } from "./credentials.ts";
import { defineChannel, type Delivery, type HttpRequest } from "./kit/channel.ts";
import { eventOf } from "./kit/event.ts";

const headers = mapOf(
  /^[\w!#$%&'*+.^`|~-]+$/,
  matching(/^[ -~]*$/, ""),
  "an object of header names and values, in ASCII",
);

const signingSecret = matching(
  /^(?!whsec_).+$|^whsec_(?=.)(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?$/,
  "text, or whsec_ and then base64",
);

const settings = {
  url: required(address, { description: "Where the JSON is posted", find: "Your receiver's address", secret: true }),
  headers: optional(headers, { description: "Headers to add, such as Authorization", secret: true }),
  secret: optional(signingSecret, { description: "Signs each request as Standard Webhooks does", secret: true }),
};

/** Beckon's own JSON, posted to any address. */
export const webhook = defineChannel({
  type: "webhook",
  label: "Webhook",
  delay: 0,
  program: true,
  unlimited: true,
  // Three copies of the text stay within the 20 KB that https://www.standardwebhooks.com advises.
  limit: { max: 6000, unit: "bytes" },
  settings,
  send: (delivery) => post(delivery),
  withdraw: (delivery, _receipt, cause) => post(delivery, cause),
});

/** The `webhook-signature` header of Standard Webhooks. */
export async function webhookSignature(secret: string, id: string, timestamp: string, body: string): Promise<string> {
  const key = secret.startsWith("whsec_") ? Uint8Array.fromBase64(secret.slice(6)) : secret;
  return `v1,${await sign(key, `${id}.${timestamp}.${body}`)}`;
}

async function post(delivery: Delivery<Values<typeof settings>>, cause?: Cause): Promise<HttpRequest> {
  const { url, headers, secret } = delivery.settings;
  const json = eventOf(delivery, cause);
  // Receivers drop a repeated id, so the withdrawal needs one of its own.
  const id = `${json.type}_${delivery.message.id}`;
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = secret && await webhookSignature(secret, id, timestamp, JSON.stringify(json));
  return {
    url,
    headers: {
      ...Object.fromEntries(new Headers(headers)),
      "webhook-id": id,
      "webhook-timestamp": timestamp,
      ...(signature && { "webhook-signature": signature }),
    },
    json,
    mayRedirectAfterwards: true,
    judge: () => ({ ok: true, receipt: {} }),
  };
}
