// A session bus in this process, on which stand-in services record their calls.
import dbus from "dbus-native";

/** `services` maps a name to its methods, each as `[signature, ...answer]`. Use with `await using`. */
export async function standInBus(box, services) {
  const broker = dbus.createBroker();
  const socket = `${box.home}/bus-${crypto.randomUUID().slice(0, 8)}`;
  await new Promise((resolve) => broker.listen({ socket }, resolve));
  const address = `unix:path=${socket}`;
  const client = dbus.sessionBus({ busAddress: address });
  const calls = [];
  const methods = Object.values(services).flatMap(Object.entries);
  // The library would answer that no such object is exported.
  const [dispatch] = client.connection.listeners("message");
  client.connection.removeAllListeners("message").on("message", (message) => {
    if (message.type !== dbus.messageType.methodCall) return dispatch(message);
    const { path, member, body = [] } = message;
    calls.push({ path, member, body });
    const answer = methods.find(([name]) => name === member)?.[1];
    if (answer) client.sendReply(message, answer[0], answer.slice(1));
  });
  for (const name of Object.keys(services)) await client.requestName(name, 0);
  return {
    env: { DBUS_SESSION_BUS_ADDRESS: address },
    calls: (member) => calls.filter((call) => call.member === member),
    async [Symbol.asyncDispose]() {
      await client.connection[Symbol.asyncDispose]();
      await new Promise((resolve) => broker.close(resolve));
    },
  };
}
