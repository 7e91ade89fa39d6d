// An SSH server of the test's own, on loopback, that lets in one new key.
import { debian, must } from "./parts.ts";
import { freePort, owning, scratch, service } from "./service.ts";

/** Starts it. `login(command)` is the command line that runs a program through it, on a terminal. */
export async function sshd() {
  await debian("openssh-server", "openssh-client");
  await using stack = new AsyncDisposableStack();
  const folder = scratch(stack);
  for (const key of ["host", "user"]) {
    await must(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", `${folder}/${key}`]);
  }
  const port = freePort();
  Deno.writeTextFileSync(`${folder}/known`, `[127.0.0.1]:${port} ${Deno.readTextFileSync(`${folder}/host.pub`)}`);
  const settings = [
    `ListenAddress=127.0.0.1:${port}`,
    `HostKey=${folder}/host`,
    `AuthorizedKeysFile=${folder}/user.pub`,
    "AuthenticationMethods=publickey",
    "StrictModes=no",
    "PermitUserRC=no",
    "PidFile=none",
    `SetEnv=HOME=${folder} LANG=C.UTF-8`,
  ];
  // Run by root, it needs this folder, which Debian makes only when it starts the service.
  if (Deno.uid() === 0) Deno.mkdirSync("/run/sshd", { recursive: true });
  const server = stack.use(
    service(["/usr/sbin/sshd", "-De", "-f", "/dev/null", ...settings.map((each) => `-o${each}`)], {}),
  );
  await server.ready(() => server.printed.stderr.includes("Server listening"));
  const client = ["ssh", "-t", "-F", "/dev/null", "-i", `${folder}/user`, `-oUserKnownHostsFile=${folder}/known`];
  return owning(stack, { login: (command) => [...client, "-p", String(port), "127.0.0.1", ...command] });
}
