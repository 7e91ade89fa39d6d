import type { Message } from "../model/message.ts";
import type { Alert } from "./alerts.ts";
import { itemOf } from "./claim.ts";
import type { Inputs } from "./inputs.ts";
import { deliveriesOf } from "./queue.ts";
import type { Dispatch } from "./plan.ts";

/** Claims the withdrawal of delivered messages whose alerts have ended, one on each lane that is not `busy`. */
export function withdrawals(alerts: Alert[], busy: Set<string | undefined>, inputs: Inputs): Dispatch[] {
  const dispatches: Dispatch[] = [];
  const standing = new Set(alerts.filter(({ end }) => !end).flatMap(deliveriesOf).map(({ message }) => message));
  const ended = alerts.filter((alert) => alert.end && deliveriesOf(alert).some(({ status }) => status === "sent"));
  for (const alert of ended.sort((a, b) => a.end!.at - b.end!.at || (a.primary.id < b.primary.id ? -1 : 1))) {
    for (const shown of alert.raises) {
      for (const delivery of shown.deliveries.filter(({ status }) => status === "sent")) {
        const { lane = "", message: id = "", receipt } = delivery;
        const { cause } = alert.end!;
        const config = inputs.config(shown.origin);
        const channel = config.channels.find(({ name }) => name === delivery.channel);
        // A digest stands until the last of its alerts has ended.
        if (!receipt || !channel?.withdraw || cause === "expired" || standing.has(id)) delivery.status = "over";
        else if (!busy.has(lane)) {
          const item = itemOf(alert, shown);
          const { place, trials } = shown.origin;
          const message: Message = id === item.id
            ? { id, place, trials, type: "alert", item }
            : { id, place, trials, type: "digest", items: [item] };
          dispatches.push({ lane, channel, config, message, withdraw: { receipt, cause } });
          busy.add(lane);
          for (const shared of ended.flatMap(deliveriesOf)) {
            if (shared.message === id && shared.lane === lane && shared.status === "sent") shared.status = "over";
          }
          delivery.status = "withdrawing";
        }
      }
    }
  }
  return dispatches;
}
