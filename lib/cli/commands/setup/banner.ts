import { confirm, log } from "@clack/prompts";
import type { ChannelConfig, Config } from "../../../model/config.ts";
import { bannerCure, rememberSeen } from "../../kit/banners.ts";
import { withProgress } from "../../kit/progress.ts";
import { answerOf, sendTest } from "../../kit/test_message.ts";
import { answer, say, tryAgain } from "./prompts.ts";

/** Seconds. The first banner on a Mac waits until the person has answered the system's own question. */
const TIME_TO_ALLOW = 120;

/** Shows a banner and asks whether it was seen, with the cure for this system until it is or the person gives up. */
export async function proveBanner(channel: ChannelConfig, config: Config, stateFolder: string): Promise<void> {
  const patient = { ...channel, settings: { ...channel.settings, timeout: TIME_TO_ALLOW } };
  const label = `Showing a test banner${Deno.build.os === "darwin" ? ". If macOS asks, allow it" : ""}`;
  do {
    const outcome = await withProgress(label, () => sendTest(patient, config, stateFolder));
    if (outcome.status === "skipped") return say(log.warn, `The banner was ${answerOf(outcome)}`);
    if (outcome.status === "failed") say(log.error, `The banner ${answerOf(outcome)}`);
    else {
      const seen = await answer(confirm({ message: "Did you see a banner from Beckon?" }));
      if (outcome.unconfirmed) rememberSeen(stateFolder, outcome.unconfirmed, seen);
      if (seen) return;
    }
    say(log.info, bannerCure(channel));
  } while (await tryAgain("Show it again?"));
}
