import { dirname, resolve } from "node:path";

/** As many links as Linux follows, which ends a loop. */
const MAX_LINKS = 40;

/** The file behind any links, which need not exist yet. Writing there keeps a link into a dotfiles repository. */
export function linkTarget(path: string): string {
  try {
    for (let links = 0; links < MAX_LINKS && Deno.lstatSync(path).isSymlink; links++) {
      path = resolve(Deno.realPathSync(dirname(path)), Deno.readLinkSync(path));
    }
    return Deno.realPathSync(path);
  } catch {
    // Nothing is there yet, so this is where it goes.
    return path;
  }
}

/** Whether two paths lead to one file. */
export function isSameFile(a: string, b: string): boolean {
  return linkTarget(a) === linkTarget(b);
}
