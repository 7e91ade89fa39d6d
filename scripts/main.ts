// The compiled executable runs this on every tool call, so the way to the hook loads nothing else.
const [command, ...args] = Deno.args;
// What follows --then is another program's command line, whose options are not ours.
const special = args.find((word) => ["--help", "-h", "--then"].includes(word));
if (command === "hook" && (special === undefined || special === "--then")) {
  await (await import("../lib/hook/hook.ts")).hook(args);
} else {
  Deno.exit(await (await import("../lib/cli/dispatch.ts")).dispatch(Deno.args));
}
