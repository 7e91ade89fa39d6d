// The compiled executable runs this on every tool call, so the way to the hook loads nothing else.
const [command, ...args] = Deno.args;
if (command === "hook" && !["--help", "-h", "--sidecar"].some((word) => args.includes(word))) {
  (await import("../lib/cli/hook.ts")).hook(args);
} else {
  Deno.exit(await (await import("../lib/cli/dispatch.ts")).dispatch(Deno.args));
}
