// Runs the program that standard input describes, through Windows pipes, and prints how it ended.
const { command: [program, ...args], input = "", env, cwd = "C:\\", raw } = await new Response(Deno.stdin.readable)
  .json();
const streams = { stdin: "piped", stdout: "piped", stderr: "piped" };
const child = new Deno.Command(program, { args, env, cwd, windowsRawArguments: raw, ...streams }).spawn();
// A program may exit without reading its input.
new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
const [stdout, stderr] = await Promise.all([child.stdout, child.stderr].map((stream) => new Response(stream).text()));
console.log(JSON.stringify({ code: (await child.status).code, stdout, stderr }));
