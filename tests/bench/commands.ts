// What the person waits for at the command line.
import { appendHistory } from "../../lib/store/history.ts";
import { installedBeckon } from "../install/installed.ts";
import { request } from "../support/payloads.ts";
import { installed } from "./setup.ts";
import { compare, timeOnce } from "./timing.ts";

export async function commands({ rounds }) {
  await using setup = await installed(["claude"], 3600);
  const { box } = setup;
  appendHistory(
    box.state,
    Array.from({ length: 10_000 }, (_, index) => ({
      at: Date.now() - (10_000 - index) * 1000,
      ...{ id: `a${index >> 1}`.padEnd(13, "x"), agent: "claude", session: `s${index >> 4}`, kind: "done" },
      ...(index % 2 ? { type: "sent", channel: "webhook" } : { type: "raised", project: "shop", summary: "All done." }),
    })),
  );
  const predecessor = box.write("pushover.env", "PUSHOVER_TOKEN=a\nPUSHOVER_USER=b\n");
  const timed = (line) => ({
    name: line.split(" /")[0],
    measure: () => timeOnce(box, [...installedBeckon(box, "claude"), ...line.split(" ")]),
  });
  const reports = ["status", "status --short", "why"];
  const others = [
    ...["why a0xxxx", "log", "config", "config check", "mute off", "off codex", "on", "task Title"],
    ...["clear --session none", "completions bash", "uninstall claude --dry-run", "--help"],
    `import ${predecessor} --home ${box.home}/imported`,
  ];
  let waiting = 0;
  for (const [count, lines] of [[5, [...reports, ...others]], [300, reports]]) {
    while (waiting < count) await setup.hook("claude", request(`s${waiting++}`));
    const title = `Commands, with ${count} sessions waiting and 10,000 entries of history`;
    await compare(box, title, lines.map(timed), Math.ceil(rounds / 3));
  }
}
