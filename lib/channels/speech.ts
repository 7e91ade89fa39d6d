import { run } from "../base/run.ts";
import { optional } from "../base/settings.ts";
import { statePath } from "../base/state_names.ts";
import { listOf, text } from "../base/values.ts";
import type { Config } from "../model/config.ts";
import { desktopSystem, nativeCall } from "../platform/host.ts";
import { defineChannel, type ProgramRequest } from "./kit/channel.ts";

type Locale = Config["locale"];

// The default voices read no Chinese or Korean.
const MAC_VOICES: Record<Locale, string[]> = { en: [], ko: ["Yuna"], zh: ["Tingting", "Ting-Ting", "Meijia"] };
const ESPEAK_VOICES: Record<Locale, string> = { en: "en", ko: "ko", zh: "cmn" };

/** A voice on this machine. */
export const speech = defineChannel({
  type: "speech",
  label: "Speech",
  delay: 3,
  local: true,
  limit: { max: 1000, unit: "characters" },
  timeout: 90,
  settings: {
    voice: optional(listOf(text, "a name or a list of names"), {
      description: "A voice's name, or a list of which the first that is installed is used",
      find: "say -v '?' on macOS, espeak-ng --voices on Linux",
    }),
  },
  async send({ settings: { voice: voices = [] }, words, message: { place }, silent, config: { locale }, stateFolder }) {
    if (silent) return { skip: "sound is off" };
    // [[…]] is a command to say, and phonemes to espeak-ng.
    const spoken = words.spoken.replace(/\[(?=\[)/g, "[ ");
    const request = await {
      macos: () => say(spoken, [...voices, ...MAC_VOICES[locale]]),
      windows: () => nativeCall({ call: "speak", text: spoken, voices, locale }),
      unix: () => unixVoices(spoken, voices, locale),
    }[desktopSystem(place)]();
    return { ...request, queue: statePath(stateFolder, "speechLock") };
  },
});

// Given an unknown voice, some versions of say fall back without a word, so the choice is made from its list.
async function say(input: string, voices: string[]): Promise<ProgramRequest> {
  const list = voices.length ? await run(["say", "-v", "?"]).catch(() => undefined) : undefined;
  const installed = list?.stdout.split("\n").map((line) => line.replace(/\s+\w+[_-]\w+\s+#.*/, "")) ?? [];
  const is = (voice: string) => (name: string) => `${name} (`.toLowerCase().startsWith(`${voice} (`.toLowerCase());
  const voice = voices.map((voice) => installed.find(is(voice))).find(Boolean);
  const options = voice ? [["-v", voice], []] : [[]];
  return {
    programs: options.map((option) => ({ command: ["say", ...option, "-f", "-"], input })),
    missing: "say is not on PATH",
  };
}

function unixVoices(
  input: string,
  voices: string[],
  locale: Locale,
): ProgramRequest {
  // With no audio device it exits with 0 all the same.
  const espeak = (voice: string) => ({
    command: ["espeak-ng", "--stdin", "-v", voice],
    input,
    complaint: /^error: .*/m,
  });
  const spd = { command: ["spd-say", "-w", "-l", locale, ...voices.length ? ["-y", voices[0]] : [], "--", input] };
  return {
    // Only espeak-ng says when it lacks a voice, so a list of them goes to it first.
    programs: [...voices.map(espeak), spd, espeak(ESPEAK_VOICES[locale])],
    missing: "no spd-say or espeak-ng: install espeak-ng or speech-dispatcher",
  };
}
