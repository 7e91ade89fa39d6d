// Prints the `commandWindows` line for the arguments, with this drive's 8.3 names.
import { windowsCommandLine } from "../../../windows/command_line.ts";

console.log(windowsCommandLine(Deno.args, {}));
