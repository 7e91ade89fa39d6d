// The compiled executable runs this for every hook, so the way to the hook loads nothing else. The executable caches
// the code of this file's static imports only.
import { hook } from "../lib/hook/hook.ts";

const [command, ...args] = Deno.args;
// What follows --then is another program's command line, whose options are not ours.
const special = args.find((word) => ["--help", "-h", "--then"].includes(word));
if (command === "hook" && (special === undefined || special === "--then")) {
  await hook(args);
} else {
  Deno.exit(await (await import("../lib/cli/dispatch.ts")).dispatch(Deno.args));
}
