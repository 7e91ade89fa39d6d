// What the tests with real agents share.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { must } from "../real/rig/parts.ts";
import { ROOT, until } from "../support/sandbox.ts";

/** A git repository in the sandbox that holds the working tree as it is now. */
export async function copyOfRepository(box) {
  const copy = `${box.home}/repository`;
  const files = await must(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of files.split("\0").filter((file) => file && existsSync(ROOT + file))) {
    cpSync(ROOT + file, `${copy}/${file}`, { verbatimSymlinks: true });
  }
  const git = (...args) =>
    must(["git", "-c", "user.name=Test", "-c", "user.email=test@invalid", ...args], {
      cwd: copy,
      env: { HOME: box.home },
    });
  await git("init", "--quiet");
  await git("add", ".");
  await git("commit", "--quiet", "--message", "Copy");
  return copy;
}

/** Runs a turn, and checks that exactly one more alert has come by the time nothing is pending. */
export async function expectOneAlert(box, server, agent, turn) {
  const before = server.alerts().length;
  const { code, stderr } = await turn();
  assert.equal(code, 0, stderr);
  await until(`an alert from ${agent}`, () => server.alerts().length > before);
  await box.settled();
  assert.deepEqual(server.alerts().slice(before).map((alert) => [alert.agent, alert.kind]), [[agent, "done"]]);
}
