import { statSync } from "node:fs";
import { IS_ROOT } from "../../base/env.ts";
import { removeIfThere, writeAtomic } from "../../base/files.ts";
import { linkTarget } from "../../base/links.ts";
import { Unparsable } from "../../base/unparsable.ts";

/** A file's whole text, BOM included, or null if there is no file. */
export function readSettings(path: string): string | null {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(Deno.readFileSync(path));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return null;
    const reason = error instanceof TypeError ? "it is not UTF-8, so save it as that" : (error as Error).message;
    throw new Error(`Cannot read "${path}": ${reason}`);
  }
}

/** Runs `use` on a file's text without its BOM, and names the file and the line if it does not parse. */
export function withText<T>(path: string, content: string | null, use: (text: string) => T): T {
  const text = (content ?? "").replace(/^\ufeff/, "");
  try {
    return use(text);
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Error(`Cannot parse "${path}", line ${line}: ${error.message}`);
  }
}

/** Replaces a file at once, or with null deletes it. A symlink stays one, and the mode and the owner are kept. */
export function writeSettings(path: string, content: string | null): void {
  const file = linkTarget(path);
  if (content === null) return removeIfThere(file);
  const earlier = statSync(file, { throwIfNoEntry: false });
  writeAtomic(file, content, earlier && earlier.mode & 0o7777);
  if (IS_ROOT && earlier && statSync(file).uid !== earlier.uid) Deno.chownSync(file, earlier.uid, earlier.gid);
}
