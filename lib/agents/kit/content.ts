// The words of questions and approvals.
import type { Content } from "../../model/content.ts";
import { summariseReply } from "../../summary/reply.ts";
import { summarise, summariseAfter } from "../../summary/summarise.ts";
import { list, object, type Payload, text } from "./values.ts";

const MAX_OPTIONS = 8;
const MAX_FILES = 50;

/** The words of a question tool's call. The agents differ only in what they call a question's text. */
export function questionContent(input: unknown): Content {
  const questions = list(object(input).questions);
  const first = object(questions[0]);
  const summary = summariseReply(first.question ?? first.title);
  const options = list(first.options).slice(0, MAX_OPTIONS)
    .flatMap((option) => summariseAfter(summary ?? "", text(option) ?? object(option).label) ?? []);
  return { summary, questions: questions.length || undefined, options };
}

/** The words of an approval: the reason that the agent gives and the names of the files, but never a command. */
export function approvalContent(tool: string | undefined, toolInput?: unknown): Content {
  // An MCP tool's `description` is one of its arguments, not a note to the person.
  const input = tool?.startsWith("mcp_") ? {} : object(toolInput);
  const reason = [input.description, input.justification, input.reason]
    .find((words) => text(words) && words !== input.command);
  const subject = subjectOf(tool ?? "");
  const files = subject === "command" || subject === "plan" ? [] : fileNames(input);
  return { tool: summarise(tool), subject, summary: summarise(reason), ...(files.length > 0 && { files }) };
}

function subjectOf(tool: string): Content["subject"] {
  if (/^exit_?plan_?mode$|^(?:submit_|approve_)?plan(?:_exit|_approval)?$/i.test(tool)) return "plan";
  if (/^(?:bash|powershell|pwsh|(?:run_)?shell(?:_command)?|exec_command)$/i.test(tool)) return "command";
  if (/^(?:(?:apply_)?patch|(?:multi|notebook)?_?(?:edit|write)(?:_file)?|replace|create)$/i.test(tool)) return "file";
}

function fileNames(input: Payload): string[] {
  const path = text(input.file_path ?? input.filePath ?? input.notebook_path ?? input.path);
  const patch = text(input.command ?? input.patchText ?? input.patch ?? input.input) ?? "";
  const paths = path ? [path] : patch.matchAll(/^\*\*\* (?:Add|Update|Delete) File: (.{1,1000})/gm)
    .take(MAX_FILES).map(([, path]) => path).toArray();
  return paths.flatMap((path) => summarise(path.slice(-1000).split(/[\\/]/).findLast(Boolean)) ?? []);
}
