// Reads Git's own files, which takes a hundredth of the time of starting `git`.
import { basename, dirname, join, resolve } from "node:path";
import { userHome } from "./env.ts";
import { readIfThere } from "./files.ts";

/** The Git repository that a folder belongs to. */
export interface Repository {
  name: string;
  /** The top of the main checkout. */
  folder: string;
  /** The top of the checkout that was asked about, which is another folder in a worktree. */
  top: string;
  /** A worktree's name, and otherwise the branch. */
  checkout?: string;
}

/** The repository that holds `folder`. One that spans the home folder holds settings, and is no project. */
export function repositoryOf(folder: string): Repository | undefined {
  for (let top = resolve(folder); top !== dirname(top) && top !== resolve(userHome()); top = dirname(top)) {
    // In a worktree or a submodule, `.git` is a file that names the real folder.
    const linked = /^gitdir: (.+)/.exec(readIfThere(join(top, ".git")) ?? "")?.[1];
    const gitFolder = resolve(top, linked ?? ".git");
    const head = readIfThere(join(gitFolder, "HEAD"));
    if (head !== undefined) return describe(top, gitFolder, head);
  }
}

function describe(top: string, gitFolder: string, head: string): Repository {
  // A repository that keeps its references in a table has the branch ".invalid" here.
  const branch = /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1] ?? /^[\da-f]{7}/.exec(head)?.[0];
  const common = readIfThere(join(gitFolder, "commondir"));
  if (common === undefined) return { name: basename(top), folder: top, top, checkout: branch };
  const shared = resolve(gitFolder, common.trim());
  // `shop/.git` and `shop/.bare` lie in the project's folder, while `shop.git` is that folder.
  const folder = basename(shared).startsWith(".") ? dirname(shared) : shared;
  const name = basename(folder).replace(/\.git$/, "");
  return { name, folder, top, checkout: basename(top) === name ? branch : basename(top) };
}
