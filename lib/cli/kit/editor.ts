import { processEnv, WINDOWS } from "../../base/env.ts";
import { which } from "../../base/which.ts";
import { interactive } from "./command.ts";

/** The person's editor, as a command line such as `code --wait`. */
export function chosenEditor(): string | undefined {
  const named = processEnv("VISUAL") ?? processEnv("EDITOR");
  if (named || !interactive()) return named;
  return WINDOWS ? "notepad" : ["editor", "nano"].find(which) ?? "vi";
}

/** Waits until the editor exits. A shell reads its command line, as for Git, but never the file's path. */
export async function runEditor(editor: string, path: string): Promise<void> {
  const [shell, ...args] = WINDOWS
    ? ["cmd.exe", "/d", "/s", "/c", `"${editor} "%BECKON_FILE%""`]
    : ["/bin/sh", "-c", `${editor} "$BECKON_FILE"`];
  const command = new Deno.Command(shell, { args, env: { BECKON_FILE: path }, windowsRawArguments: true });
  const { success, code } = await command.spawn().status;
  if (!success) throw new Error(`The editor "${editor}" exited with ${code}. Name another in VISUAL or EDITOR`);
}
