import { readIfThere } from "../base/files.ts";
import { type ConfigLocation, ownConfigFile } from "../base/locations.ts";
import { DEFAULT_TOOL_MATCH, isNotice } from "../model/kinds.ts";
import type { Raise } from "../model/signal.ts";

/**
 * Returns a test that drops the notices that are plainly off, so that they start no worker. The hook cannot afford the
 * real parser, so this only scans the text and keeps a notice when in doubt. The worker has the last word.
 */
export function noticeFilter(location: ConfigLocation): (raise: Raise) => boolean {
  let file: string | undefined;
  return ({ kind, tool }) => {
    if (!isNotice(kind)) return true;
    file ??= readIfThere(ownConfigFile(location)) ?? "";
    if (!file.includes(`"${kind}"`)) return false;
    const text = file.replace(/^\s*\/\/.*/gm, "");
    const mentions = text.split(`"${kind}"`).slice(1);
    if (mentions.every((rest) => /^\s*:\s*(?:\{(?:[^{}]|\{\{\w+\}\})*"enabled"\s*:\s*)?false/.test(rest))) return false;
    if (!kind.startsWith("tool_")) return true;
    const patterns = [...text.matchAll(/"match"\s*:\s*("(?:[^"\\]|\\.)*")/g)].map((found) => found[1]);
    try {
      return [DEFAULT_TOOL_MATCH, ...patterns.map((json) => JSON.parse(json))].some((it) =>
        RegExp(it).test(tool ?? "")
      );
    } catch {
      return true;
    }
  };
}
