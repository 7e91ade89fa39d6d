// A worker serves one user on one host: it shows banners there, and looks at that host's processes. But a home can be
// mounted on several hosts, and root can run with a user's HOME. So each of those has its own copy of a worker's files.
import { IS_ROOT } from "./env.ts";
import { inFolderOf, parentOf, readIfThere } from "./files.ts";

/** Only Linux is asked. A Mac's name changes with its network, and Windows keeps the state on the local disk. */
export const HOST_SUFFIX = Deno.build.os === "linux" ? `@${Deno.hostname()}` : "";

/** The file that names the first host to run a worker here. That host's files have the plain names. */
export const FIRST_HOST = "first-host";

const known = new Map<string, { host: string; user: string }>();

/** What this process adds to the names of a worker's files, for its host and for its user. */
export function ownerSuffixes(stateFolder: string): { host: string; user: string } {
  if (!known.has(stateFolder)) {
    const first = HOST_SUFFIX && readIfThere(`${stateFolder}/${FIRST_HOST}`);
    const host = !first || first === HOST_SUFFIX ? "" : HOST_SUFFIX;
    known.set(stateFolder, { host, user: IS_ROOT && ownerOf(stateFolder) !== 0 ? "@root" : "" });
  }
  return known.get(stateFolder)!;
}

/** A folder that is not there yet will belong to the owner of the nearest one that is. */
function ownerOf(folder: string): number | null {
  try {
    return Deno.statSync(folder).uid;
  } catch {
    return folder ? ownerOf(parentOf(folder)) : 0;
  }
}

/** Makes this host the first, unless another is. */
export function claimStateFolder(stateFolder: string): void {
  const path = `${stateFolder}/${FIRST_HOST}`;
  if (!HOST_SUFFIX || readIfThere(path)) return;
  try {
    inFolderOf(path, () => Deno.writeTextFileSync(path, HOST_SUFFIX, { mode: 0o600 }));
  } catch {
    // The disk is full or read-only, which the worker's own writes report. The next worker claims it.
  }
}
