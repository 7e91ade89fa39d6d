import { readIfThere, removeIfThere, writeAtomic } from "../base/files.ts";
import { hash } from "../base/hash.ts";
import { statePath } from "../base/state_names.ts";
import { summarise } from "../summary/summarise.ts";

function markerFile(stateFolder: string, folder: string): string {
  return `${statePath(stateFolder, "tasks")}/${hash(folder.replaceAll("\\", "/").replace(/\/$/, ""))}`;
}

/** Marks that a full task began in a project's folder. */
export function markTask(stateFolder: string, folder: string, title: string): void {
  writeAtomic(markerFile(stateFolder, Deno.realPathSync(folder)), summarise(title) ?? "Task");
}

/** Returns the title marked for this folder or the nearest one above it, and uses the marker up. */
export function takeTask(stateFolder: string, folder: string): string | undefined {
  for (let path = realPath(folder); path; path = path.replace(/[\\/]?[^\\/]*$/, "")) {
    const title = takeMarker(markerFile(stateFolder, path));
    if (title) return title;
  }
}

/** Returns the first line of a marker file, and deletes the file. */
export function takeMarker(path: string): string | undefined {
  const title = summarise(readIfThere(path));
  if (title) removeIfThere(path);
  return title;
}

function realPath(folder: string): string {
  try {
    return Deno.realPathSync(folder);
  } catch {
    // The project is gone, as a temporary one soon is.
    return folder;
  }
}
