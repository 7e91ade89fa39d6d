import type { Entry } from "./history.ts";
import { readHistory } from "./history_reader.ts";

const RECENT = 7 * 86_400_000;

/** The latest try on a channel within a week: sent, retrying, failed or in doubt. */
export function latestAttempt(stateFolder: string, channel: string): Entry | undefined {
  const entry = readHistory(stateFolder, JSON.stringify(channel))
    .find((entry) => entry.channel === channel && ["sent", "retrying", "failed", "in_doubt"].includes(entry.type));
  return entry && Date.now() - entry.at <= RECENT ? entry : undefined;
}
