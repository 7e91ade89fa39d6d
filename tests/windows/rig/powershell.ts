// PowerShell 7, which is what Codex gives a `commandWindows` line to. It is the Linux build: the parser is the same.
import { conda, must } from "../../real/rig/parts.ts";
import { scratch } from "../../real/rig/service.ts";

// Whatever program the line names, its name is printed, and a real program that prints its arguments runs instead.
const PRELUDE = `$printer = Get-Command ./print
$ExecutionContext.InvokeCommand.PreCommandLookupAction = {
  param($name, $lookup)
  if ($name -like '?:*') { [Console]::WriteLine($name); $lookup.Command = $printer; $lookup.StopSearch = $true }
}`;

/** The program and the arguments that PowerShell starts for a line. */
export async function powershellReads(line) {
  const pwsh = `${await conda("powershell=7.6.6")}/pwsh`;
  await using stack = new AsyncDisposableStack();
  const cwd = scratch(stack);
  Deno.writeTextFileSync(`${cwd}/print`, `#!/bin/sh\nprintf '%s\\n' "$@"\n`, { mode: 0o700 });
  const env = { HOME: cwd, LANG: "C.UTF-8", POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  return (await must([pwsh, "-NoProfile", "-Command", `${PRELUDE}\n${line}`], { cwd, env })).trimEnd().split("\n");
}
