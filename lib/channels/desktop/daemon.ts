// The notification daemon on a session's bus: https://specifications.freedesktop.org/notification-spec/latest/
import type { Message, MessageBus } from "dbus-native";
import { busAt, THE_BUS } from "../../platform/kit/bus.ts";
import { bannerClicked, bannersGone } from "./clicks.ts";

const SERVICE = "org.freedesktop.Notifications";
const PATH = "/org/freedesktop/Notifications";

/** One run of a daemon. Its banners' ids mean nothing to the next, which counts from 1 again. */
export interface Daemon {
  /** The address of its bus. */
  address: string;
  /** The bus's id and the daemon's unique name on it. No other run has the same. */
  identity: string;
  /** As in "dunst" or "gnome-shell". */
  product: string;
  capabilities: string[];
  call<T>(member: string, signature: string, ...body: unknown[]): Promise<T>;
}

const busIds = new WeakMap<MessageBus, Promise<string>>();

/** Names one of a daemon's banners for `clicks.ts`. */
export function bannerName(identity: string, id: unknown): string {
  return `${identity} ${id} `;
}

/** Finds the daemon, and has the bus start it if it can. Throws if there is none. */
export async function daemonAt(address: string): Promise<Daemon> {
  const bus = await busAt(address);
  if (!busIds.has(bus)) busIds.set(bus, listenTo(bus));
  const on = (destination: string) => ({ destination, path: PATH, interface: SERVICE });
  const [busId, [product], capabilities] = await Promise.all([
    busIds.get(bus)!,
    bus.invoke<string[]>({ ...on(SERVICE), member: "GetServerInformation" }),
    bus.invoke<string[]>({ ...on(SERVICE), member: "GetCapabilities" }),
  ]);
  const owner = await bus.invoke<string>({ ...THE_BUS, member: "GetNameOwner", signature: "s", body: [SERVICE] });
  return {
    address,
    identity: `${busId} ${owner}`,
    product,
    capabilities,
    // GNOME tells only the connection that showed a banner of its click, and lets only that one close it.
    call: async (member, signature, ...body) => await bus.invoke({ ...on(owner), member, signature, body }),
  };
}

/** Passes on what happens to banners, and returns the bus's id. */
async function listenTo(bus: MessageBus): Promise<string> {
  const match = (rule: string) => bus.invoke({ ...THE_BUS, member: "AddMatch", signature: "s", body: [rule] });
  const [busId] = await Promise.all([
    bus.invoke<string>({ ...THE_BUS, member: "GetId" }),
    match(`type='signal',interface='${SERVICE}'`),
    match(`type='signal',member='NameOwnerChanged',arg0='${SERVICE}'`),
  ]);
  bus.connection.on("close", () => bannersGone(`${busId} `));
  const act = ({ member, sender, body = [] }: Message): void => {
    const banner = bannerName(`${busId} ${sender}`, body[0]);
    if (member === "ActionInvoked") bannerClicked(banner);
    else if (member === "NotificationClosed") bannersGone(banner);
    else if (member === "NameOwnerChanged") bannersGone(`${busId} ${body[1]} `);
  };
  // The reply that gives a banner's id can come in one read with the news that it has closed, and must count first.
  bus.connection.on("message", (message: Message) => setTimeout(act, 0, message));
  return busId;
}
