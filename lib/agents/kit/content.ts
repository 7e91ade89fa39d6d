import type { Content } from "../../model/content.ts";
import { summarise } from "../../summary/summarise.ts";
import { list, object, text } from "./values.ts";

/** The words of a question tool's call. The agents differ only in what they call a question's text. */
export function questionContent(input: unknown): Content {
  const questions = list(object(input).questions);
  const first = object(questions[0]);
  const options = list(first.options).slice(0, 8).map((option) => summarise(text(option) ?? object(option).label));
  return {
    summary: summarise(first.question ?? first.title),
    questions: questions.length || undefined,
    options: options.filter((option) => option !== undefined),
  };
}

/** The words of an approval: the description, if it is not just the command, and never the tool's input. */
export function approvalContent(tool: string | undefined, input?: unknown): Content {
  const { description, command } = object(input);
  const subject = /plan/i.test(tool ?? "")
    ? "plan"
    : /^(bash|powershell|pwsh|shell)$/i.test(tool ?? "")
    ? "command"
    : /^(apply_patch|(multi|notebook)?_?(edit|write)(_file)?)$/i.test(tool ?? "")
    ? "file"
    : undefined;
  // An MCP tool's `description` is one of its arguments, not a note to the person.
  const usable = description !== command && !tool?.startsWith("mcp__");
  return { tool: summarise(tool), subject, summary: usable ? summarise(description) : undefined };
}
