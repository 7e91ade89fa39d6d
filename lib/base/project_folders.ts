import { join, relative } from "node:path";
import { realFolder } from "./folder_patterns.ts";
import { repositoryOf } from "./repository.ts";

/** The names that a session's folder goes by: as given, behind its links, and in a worktree's main checkout. */
export function projectFolders(folder: string | undefined): string[] {
  if (!folder) return [];
  const real = realFolder(folder);
  const repository = repositoryOf(real);
  return [...new Set([folder, real, repository ? join(repository.folder, relative(repository.top, real)) : real])];
}
