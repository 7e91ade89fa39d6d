// The session's events.jsonl. It is not a documented interface, and is written about 0.1 s after the event.
import type { Content } from "../../model/content.ts";
import { summariseReply } from "../../summary/reply.ts";
import { summarise } from "../../summary/summarise.ts";
import { approvalContent, questionContent } from "../kit/content.ts";
import { recordsFromEnd } from "../kit/transcript.ts";
import { list, object, type Payload, text } from "../kit/values.ts";

/** One record. */
export interface SessionEvent {
  type: string;
  at: number;
  data: Payload;
  /** Absent for the main agent's. */
  subagent?: string;
}

/** A request to edit a file holds that file twice. */
const LONGEST_READ = 16 << 20;

export const eventsFile = (sessionFolder = ""): string => `${sessionFolder}/events.jsonl`;

/** What a line must contain to be of one of these types. */
export const needlesFor = (...types: string[]): string[] => types.map((type) => `"type":"${type}"`);

export function toEvent({ type, timestamp, data, agentId }: Payload): SessionEvent {
  return { type: String(type), at: Date.parse(String(timestamp)), data: object(data), subagent: text(agentId) };
}

/** Yields the events of these types, newest first. */
export function* eventsFromEnd(file: string, ...types: string[]): Generator<SessionEvent> {
  for (const record of recordsFromEnd(file, needlesFor(...types), LONGEST_READ)) {
    if (types.includes(record.type as string)) yield toEvent(record);
  }
}

/** The command, file or address that a `permission.requested` is about. */
export function targetOf({ data }: SessionEvent): unknown {
  const request = object(data.permissionRequest);
  return request.fullCommandText ?? request.fileName ?? request.path ?? request.url;
}

/** The words of a `permission.requested`. */
export function permissionContent({ data }: SessionEvent): Content {
  const { kind, intention, fullCommandText: command, fileName: path, toolName } = object(data.permissionRequest);
  if (kind === "shell") return approvalContent("bash", { description: intention, command });
  // The intention of any other kind is a stock phrase, or has an address in it.
  return kind === "write" ? approvalContent("edit", { path }) : approvalContent(text(toolName) ?? text(kind));
}

/** The words of the question tool's call, which is a form: a message, and a schema with a field for each question. */
export function formContent({ data }: SessionEvent): Content {
  const { message, question, choices, requestedSchema } = object(data.arguments);
  const fields = Object.values(object(object(requestedSchema).properties)).map(object);
  const [first = {}, ...others] = fields;
  const options = choices ?? first.enum ?? list(first.oneOf).map((choice) => object(choice).title);
  return questionContent({ questions: [{ question: message ?? question, options }, ...others] });
}

/** The words of what ended a turn: a reply, autopilot's closing summary, or an error. */
export function endContent({ type, data }: SessionEvent): Content {
  return { summary: type === "session.error" ? summarise(data.message) : summariseReply(data.content ?? data.summary) };
}
