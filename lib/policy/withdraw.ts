import type { Message } from "../model/message.ts";
import type { Alert } from "./alerts.ts";
import { itemOf } from "./lanes.ts";
import { deliveriesOf } from "./queue.ts";
import type { Dispatch, World } from "./world.ts";

/** Claims the withdrawal of delivered messages whose alerts have ended, one on each lane that is not `busy`. */
export function withdrawals(alerts: Alert[], busy: Set<string | undefined>, world: World): Dispatch[] {
  const dispatches: Dispatch[] = [];
  const standing = new Set(alerts.filter(({ end }) => !end).flatMap(deliveriesOf).map(({ message }) => message));
  const ended = alerts.filter((alert) => alert.end && deliveriesOf(alert).some(({ status }) => status === "sent"));
  for (const alert of ended.sort((a, b) => a.end!.at - b.end!.at || (a.lead.id < b.lead.id ? -1 : 1))) {
    for (const face of alert.raises) {
      for (const delivery of face.deliveries.filter(({ status }) => status === "sent")) {
        const { lane = "", message: id = "", receipt } = delivery;
        const { cause } = alert.end!;
        const config = world.config(face.origin);
        const channel = config.channels.find(({ name }) => name === delivery.channel);
        // A digest stands until the last of its alerts has ended.
        if (!receipt || !channel?.withdraw || cause === "expired" || standing.has(id)) delivery.status = "over";
        else if (!busy.has(lane)) {
          const item = itemOf(alert, face);
          const { place, trials } = face.origin;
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
