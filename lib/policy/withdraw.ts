import type { Alert } from "./alerts.ts";
import { itemOf, messageOf } from "./claim.ts";
import type { Inputs } from "./inputs.ts";
import type { Dispatch } from "./plan.ts";
import { deliveriesOf, storedDeliveries } from "./queue.ts";

/** Claims the withdrawal of delivered messages whose alerts have ended, one on each lane that is not `busy`. */
export function withdrawals(alerts: Alert[], busy: Set<string>, inputs: Inputs): Dispatch[] {
  const dispatches: Dispatch[] = [];
  const standing = new Set(alerts.filter(({ end }) => !end).flatMap(deliveriesOf).map(({ message }) => message));
  const sent = storedDeliveries(alerts.filter(({ end }) => end), ({ status }) => status === "sent")
    .sort(({ alert: a }, { alert: b }) => a.end!.at - b.end!.at || (a.primary.id < b.primary.id ? -1 : 1));
  for (const { alert, shown, delivery } of sent) {
    const { lane = "", message: id = "", receipt } = delivery;
    const { cause } = alert.end!;
    const config = inputs.config(shown.origin);
    const channel = config.channels.find(({ name }) => name === delivery.channel);
    // A digest stands until the last of its alerts has ended, and is taken back once.
    const isShared = standing.has(id) || dispatches.some((other) => other.lane === lane && other.message.id === id);
    if (!receipt || !channel?.withdraw || cause === "expired" || cause === "restarted" || isShared) {
      delivery.status = "over";
    } else if (!busy.has(lane)) {
      const message = messageOf(id, [itemOf(alert, shown)], shown.origin);
      const claims = [{ alert, shown, delivery }];
      dispatches.push({ lane, claims, claimedAt: inputs.now, channel, config, message, withdraw: { receipt, cause } });
      busy.add(lane);
      delivery.status = "withdrawing";
    }
  }
  return dispatches;
}
