// Gemini CLI's transcript, which it writes before it starts a hook. It is not a documented interface.
import { recordsFromEnd } from "../kit/transcript.ts";
import { list, object, type Payload, text } from "../kit/values.ts";

/** A record of a reply holds its calls' inputs and results, so it can be long. */
const LONGEST_READ = 4 << 20;
const MESSAGES = ["user", "gemini", "error"];

/** The latest prompt, result, reply or error. */
export function lastMessage(transcript: string | undefined): Payload | undefined {
  const needles = MESSAGES.map((type) => `"type":"${type}"`);
  for (const record of recordsFromEnd(transcript, needles, LONGEST_READ)) {
    if (MESSAGES.includes(record.type as string)) return record;
  }
}

/** Whether the last prompt was taken back with nothing in between, as when a headless run fails or is stopped. */
export function endsInRetractedPrompt(transcript: string | undefined): boolean {
  const records = recordsFromEnd(transcript, ['"$rewindTo"', '"type":"'], LONGEST_READ);
  const [last, before] = records;
  return last?.$rewindTo !== undefined && before?.type === "user";
}

/** A tool call, with the name of the subagent that makes it. */
type Call = Payload & { subagent?: unknown };

/** The calls that wait to run, and how many subagents are at work. Each of those has a transcript of its own. */
export function waitingCalls(transcript: string, session: string): { calls: Call[]; subagents: number } {
  const { own = [], delegated = [] } = Object.groupBy(
    scheduledIn(transcript),
    ({ name }) => name === "invoke_agent" ? "delegated" : "own",
  );
  const names = new Set(delegated.map(({ args }) => object(args).agent_name));
  const subagent = names.size === 1 ? [...names][0] : "subagent";
  const files = delegated.length ? newestFiles(transcript.replace(/[^\\/]*$/, () => session), delegated.length) : [];
  const theirs = files.flatMap(scheduledIn).map((call) => ({ ...call, subagent }));
  return { calls: [...own, ...theirs], subagents: delegated.length };
}

function scheduledIn(transcript: string): Payload[] {
  return list(lastMessage(transcript)?.toolCalls).map(object).filter(({ status }) => status === "scheduled");
}

function newestFiles(folder: string, count: number): string[] {
  try {
    const paths = [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`);
    const times = new Map(paths.map((path) => [path, Number(Deno.statSync(path).mtime)]));
    return paths.sort((a, b) => times.get(b)! - times.get(a)!).slice(0, count);
  } catch {
    // No subagent has written anything yet, and the alert does without its words.
    return [];
  }
}

/** The service's own words in an error record, which has them as `[API Error: {"error": {"message": …}}]`. */
export function errorMessage({ content }: Payload): string | undefined {
  let message = text(content)?.replace(/^\[API Error: (.*)\](\n.*)?$/s, "$1");
  // One JSON error can be wrapped in another.
  for (let inner; (inner = text(object(object(message).error).message));) message = inner;
  return message;
}
