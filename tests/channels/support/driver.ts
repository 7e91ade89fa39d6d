// Delivers messages in a process of its own, which believes that it runs on `os`. Prints the outcomes.
const { os, messages, takeBack } = await new Response(Deno.stdin.readable).json();
Object.defineProperty(Deno, "build", { value: { ...Deno.build, os } });
Deno.osRelease = () => "6.1.0";
const { deliver, withdraw } = await import("../../../lib/channels/transport.ts");
const { loadConfig } = await import("../../../lib/config/read/load.ts");
const { config: location, state } = (await import("../../../lib/base/locations.ts")).locate();

const config = loadConfig(location);
if (config.problems.length) throw new Error(config.problems[0].text);
const outcomes = await Promise.all(config.channels.flatMap((channel) =>
  messages.map(async (message) => {
    const sent = await deliver(channel, message, config, state);
    return takeBack ? [sent, await withdraw(channel, message, sent.receipt, config, state, "answered")] : sent;
  })
));
console.log(JSON.stringify(outcomes.flat()));
