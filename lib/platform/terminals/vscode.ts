import { fileURLToPath } from "node:url";
import { userHome } from "../../base/env.ts";
import { readIfThere } from "../../base/files.ts";
import { succeeds } from "../kit/ask.ts";
import type { TerminalProgram } from "../kit/view.ts";

/** VS Code and Cursor. The workspace's window can be raised; choosing the terminal in it would take an extension. */
export const vscode: TerminalProgram = {
  name: "the editor",
  process: /^(code|cursor)( helper.*)?$/i,
  tab: ({ env }, owner) => ({
    front: () => "unknown",
    async show(folder) {
      const product = /^cursor/i.test(owner.name) ? "Cursor" : "Code";
      // Given any folder but a window's own, the editor would open a new window.
      const [workspace] = openFolders(product)
        .filter((open) => `${folder}/`.startsWith(`${open}/`))
        .sort((a, b) => b.length - a.length);
      if (!workspace) return false;
      const app = env.__CFBundleIdentifier;
      return await succeeds(env, app ? ["open", "-b", app, workspace] : [product.toLowerCase(), workspace]);
    },
  }),
};

function openFolders(product: string): string[] {
  const settings = `${userHome()}/${Deno.build.os === "darwin" ? "Library/Application Support" : ".config"}`;
  try {
    const storage = JSON.parse(readIfThere(`${settings}/${product}/User/globalStorage/storage.json`)!);
    const addresses: string[] = storage.backupWorkspaces.folders.map((open: { folderUri: string }) => open.folderUri);
    return addresses.filter((address) => address.startsWith("file:")).map((address) => fileURLToPath(address));
  } catch {
    // The file is the editor's own, and may be missing or of another shape.
    return [];
  }
}
