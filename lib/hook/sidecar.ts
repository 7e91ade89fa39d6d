import { object } from "../agents/kit/adapter.ts";
import { sidecarReader, sidecarResult } from "../agents/reasonix/sidecar.ts";
import { processEnv } from "../base/env.ts";
import { locate } from "../base/locations.ts";
import { noteQuietly } from "../store/history.ts";
import { submit } from "../store/spool.ts";
import { plainArgs } from "./plain_args.ts";
import { contextOf, toSignal } from "./signals.ts";

/** Serves Reasonix's extension protocol on the standard streams until Reasonix closes them. */
export async function sidecar(args: string[]): Promise<never> {
  const locations = locate(plainArgs(args).flags);
  const read = sidecarReader();
  let at = 0;
  for await (const line of lines(Deno.stdin.readable)) {
    const message = object(line);
    // Reasonix waits for the answer, so that goes first.
    if (message.id !== undefined && message.method) {
      console.log(JSON.stringify({ jsonrpc: "2.0", id: message.id, result: sidecarResult(message) }));
    }
    if (message.method === "extension/shutdown") break;
    try {
      // Events of one millisecond keep their order.
      at = Math.floor(at) === Date.now() ? at + 0.001 : Date.now();
      const context = contextOf(locations, processEnv, at, "reasonix");
      const reading = read(message, context);
      const signal = reading && toSignal("reasonix", reading, context, locations);
      if (signal && (signal.raises || signal.proofs || signal.marks)) submit(locations, signal);
    } catch (error) {
      noteQuietly(locations.state, `The Reasonix sidecar dropped an event: ${(error as Error).message}`);
    }
  }
  Deno.exit(0);
}

async function* lines(stream: ReadableStream<Uint8Array<ArrayBuffer>>): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of stream.pipeThrough(new TextDecoderStream())) {
    const [first, ...others] = chunk.split("\n");
    const whole = [rest + first, ...others];
    rest = whole.pop()!;
    yield* whole;
  }
}
