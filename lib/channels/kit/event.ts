import type { Words } from "../../message/render.ts";
import type { Message } from "../../model/message.ts";
import type { Cause } from "../../model/proofs.ts";
import type { Delivery } from "./channel.ts";

/** The JSON that `webhook` posts and `command` reads. With a cause, it is the `resolved` that follows the `alert`. */
export function eventOf({ message, words, render }: Delivery<unknown>, cause?: Cause): Record<string, unknown> {
  const alerts = message.type === "digest" &&
    message.items.map((item): Message => ({ ...message, type: "alert", item }));
  return {
    version: 1,
    type: cause ? "resolved" : "alert",
    ...describe(message, words),
    ...(alerts && { alerts: alerts.map((alert) => describe(alert, render(alert))) }),
    ...(cause && { cause }),
  };
}

function describe(message: Message, words: Words): Record<string, unknown> {
  const item = message.type === "alert" ? message.item : undefined;
  const times = message.type === "digest" ? message.items.map(({ raisedAt }) => raisedAt) : [];
  return {
    id: item?.id ?? message.id,
    agent: item?.agent ?? "beckon",
    kind: words.kind,
    session: item?.session ?? "",
    project: words.project,
    title: words.title,
    body: words.short,
    summary: words.summary,
    host: words.host,
    raised_at: new Date(item?.raisedAt ?? Math.min(Date.now(), ...times)).toISOString(),
  };
}
