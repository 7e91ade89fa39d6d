// A program that sits in a terminal as an agent would, for tests of where it is.
import { readIfThere } from "../../../lib/base/files.ts";
import { placeOf } from "../../../lib/hook/origin.ts";
import { attentionAt } from "../../../lib/platform/attention.ts";
import { forgetAnswers } from "../../../lib/platform/kit/shared.ts";
import { until } from "../../support/sandbox.ts";

/** Run `command` in a terminal. `place()` then gives what a hook would note of it. */
export function sitter(box) {
  const file = `${box.home}/sitter-${crypto.randomUUID()}`;
  const script = box.write(`${file}.sh`, `#!/bin/sh\necho $$ > ${file}\nwhile read line; do :; done\n`);
  Deno.chmodSync(script, 0o755);
  return {
    command: ["sh", script],
    script,
    async place() {
      const pid = Number(await until("the program to start", () => readIfThere(file), 60_000));
      const pairs = Deno.readTextFileSync(`/proc/${pid}/environ`).split("\0").map((pair) => pair.split(/=(.*)/s));
      const env = new Map(pairs);
      return JSON.parse(JSON.stringify(placeOf(pid, (name) => env.get(name))));
    },
  };
}

/** Waits until a place is found to be in front ("yes"), not to be ("no"), or neither, and returns all that is known. */
export async function found(place, front) {
  let last;
  return await until(`front to be "${front}"`, async () => {
    forgetAnswers();
    last = await attentionAt(place);
    return last.front === front && last;
  }).catch((error) => {
    throw new Error(`${error.message}, and it is ${JSON.stringify(last)}`);
  });
}
