// The session's D-Bus, on one connection that everything in this process shares.
import type { Socket } from "node:net";
import type { MessageBus } from "dbus-native";
import type { Variables } from "../../model/place.ts";
import { inTime, PATIENCE_MS } from "./ask.ts";

/** An interface of an object on the bus. */
export interface BusObject {
  destination: string;
  path: string;
  interface: string;
}

/** The bus's own interface. */
export const THE_BUS: BusObject = {
  destination: "org.freedesktop.DBus",
  path: "/org/freedesktop/DBus",
  interface: "org.freedesktop.DBus",
};

const connections = new Map<string, Promise<MessageBus>>();

/** The address of a session's bus. Only a local socket counts: other kinds of address run programs or use a network. */
export function busAddress({ DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR }: Variables): string | undefined {
  const address = DBUS_SESSION_BUS_ADDRESS ?? (XDG_RUNTIME_DIR && `unix:path=${XDG_RUNTIME_DIR}/bus`);
  return address?.split(";").find((each) => each.startsWith("unix:"));
}

/** The connection to a bus, which does not keep the process alive. One that has closed is made again. */
export function busAt(address: string): Promise<MessageBus> {
  if (!connections.has(address)) connections.set(address, connect(address));
  return connections.get(address)!;
}

async function connect(address: string): Promise<MessageBus> {
  const { default: dbus } = await import("dbus-native");
  const bus = dbus.sessionBus({ busAddress: decodeURI(address) });
  const socket = bus.connection.stream as Socket;
  socket.unref();
  // Closing fails every call that is under way, with the error as its cause.
  bus.connection.on("error", () => socket.destroy());
  bus.connection.on("close", () => connections.delete(address));
  return bus;
}

/** Calls a method on a session's bus. Gives undefined if it fails, and `true` for an answer that holds nothing. */
export function askBus<T = true>(
  env: Variables,
  object: BusObject,
  member: string,
  signature?: string,
  ...body: unknown[]
): Promise<T | undefined> {
  const address = busAddress(env);
  if (!address) return Promise.resolve(undefined);
  const message = { ...object, member, ...signature && { signature, body } };
  return inTime(
    busAt(address).then(async (bus) => await bus.invoke<T>(message, { timeout: PATIENCE_MS }) ?? true as T),
  );
}
