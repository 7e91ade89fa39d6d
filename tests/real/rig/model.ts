// A scripted model on loopback, which speaks the four APIs that the agents use.
//
// A script is a list of steps, one for each request of a turn:
//   { say: "text" }                          a reply
//   { calls: [{ name, input, namespace }] }  tool calls, with or without `say`
//   { status: 400, message: "text" }         an API error
//   { respond: () => Response }              any other answer, such as a stream that breaks off
// A step with `after`, a promise or a function that returns one, is held back until that settles.
import { receiver } from "../../support/sandbox.ts";
import { chatCompletions, generateContent, messages, responses } from "./model_apis.ts";

const APIS = {
  "/responses": responses,
  "/messages": messages,
  "/chat/completions": chatCompletions,
  ":generateContent": generateContent,
  ":streamGenerateContent": generateContent,
};

/** Starts the model. Use with `await using`. */
export function model() {
  const scripts = [];

  /** The next step of the script that the newest prompt names. */
  function advance(prompts) {
    const named = [...prompts.join("\n").matchAll(/Play scene (\d+)/g)].at(-1);
    return (named && scripts[named[1]].shift()) ?? { say: "Nothing more to do." };
  }

  const server = receiver(async ({ url, json: body }) => {
    if (url.pathname.endsWith("/models")) return Response.json({ object: "list", data: [{ id: "scripted" }] });
    if (url.pathname.endsWith(":countTokens")) return Response.json({ totalTokens: 1 });
    const api = Object.entries(APIS).find(([path]) => url.pathname.endsWith(path))?.[1];
    if (!api || !body) return Response.json({ error: { message: "No such endpoint" } }, { status: 404 });
    const step = api.aside(body) ?? advance(api.prompts(body));
    await (typeof step.after === "function" ? step.after() : step.after);
    if (step.respond) return step.respond();
    if (!step.status) return api.reply(step, body, url);
    const error = { type: step.status === 429 ? "rate_limit_error" : "invalid_request_error", message: step.message };
    return Response.json({ type: "error", error }, { status: step.status });
  });

  return {
    ...server,
    /** Registers a script, and returns the prompt that plays it. A subagent is given such a prompt too. */
    script: (...steps) => `Play scene ${scripts.push(steps) - 1}`,
  };
}
