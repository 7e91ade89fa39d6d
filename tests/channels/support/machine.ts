// A sandbox whose PATH holds nothing but stand-in programs, which record how they were called.
import assert from "node:assert/strict";
import { readIfThere } from "../../../lib/base/files.ts";
import { sandbox } from "../../support/sandbox.ts";

/** `programs` maps a name to the shell lines that follow the recording. Use with `await using`. */
export function machine(os, config, programs) {
  const box = sandbox(config);
  const log = `${box.home}/calls`;
  Object.assign(box.env, { PATH: `${box.home}/bin`, HOMEBREW_PREFIX: `${box.home}/brew` });
  for (const [name, lines] of Object.entries(programs)) {
    const record =
      `PATH=/usr/bin:/bin; input=$(cat); printf '%s\\037' "$$" "$input" "\${0##*/}" "$@" '\x1e' >> '${log}'`;
    Deno.chmodSync(box.write(name.includes("/") ? name : `bin/${name}`, `#!/bin/sh\n${record}\n${lines}\n`), 0o755);
  }
  return Object.assign(box, {
    /** Each call so far, as `{ pid, input, command }`. */
    calls: () =>
      (readIfThere(log) ?? "").split("\x1f\x1e\x1f").slice(0, -1).map((call) => {
        const [pid, input, ...command] = call.split("\x1f");
        return { pid: Number(pid), input, command };
      }),
    commands: (name) => box.calls().map(({ command }) => command).filter(([program]) => program === name),
    /** Sends the messages at once on every channel, and gives the outcomes. */
    async send(messages, { takeBack = false } = {}) {
      const input = JSON.stringify({ os, messages: [messages].flat(), takeBack });
      const { stdout, stderr, code } = await box.script("tests/channels/support/driver.ts", [], { input });
      assert.equal(code, 0, stderr);
      return JSON.parse(stdout);
    },
  });
}
