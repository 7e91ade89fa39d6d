// `lsappinfo` and `open` need no permission. They know apps, and not their windows.
import { askIn, succeeds } from "../kit/ask.ts";
import { terminalApp } from "../kit/macos_app.ts";
import { SELDOM_MS, sharedAnswers } from "../kit/shared.ts";
import type { WindowSystem } from "../kit/view.ts";

const frontApps = sharedAnswers<string | undefined>(2000);
const bundleIds = sharedAnswers<string | undefined>(SELDOM_MS);

/** macOS. */
export const macos: WindowSystem = ({ env }) => {
  const app = Deno.build.os === "darwin" && terminalApp({ env });
  if (!app) return undefined;
  return {
    async front() {
      const handle = (await frontApps("front", () => askIn(env, ["lsappinfo", "front"])))?.trim();
      const info = handle &&
        await bundleIds(handle, () => askIn(env, ["lsappinfo", "info", "-only", "bundleid", handle]));
      const inFront = info?.match(/(?:"CFBundleIdentifier"|bundleID)="(.+)"/)?.[1];
      return inFront && inFront !== app ? "no" : "unknown";
    },
    show: () => succeeds(env, ["open", "-b", app]),
  };
};
