// The wire formats of the scripted model. For each: `aside` answers requests that are no part of a turn (titles,
// reviews), `prompts` lists what the user said, and `reply` encodes a step.
import { sleep } from "../../support/sandbox.ts";

let serial = 0;
const id = (prefix) => `${prefix}_${++serial}`;

const stream = (frames) =>
  new Response(frames.map((frame) => `${frame}\n\n`).join(""), { headers: { "content-type": "text/event-stream" } });
const named = (events) => stream(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}`));

const texts = (items) =>
  items.flatMap(({ content }) =>
    typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "")
  );
const fromUser = (items) => texts(items.filter(({ role }) => role === "user"));

/** The name that every session is given. */
export const TITLE = "Scripted title";

/** How long Codex's automatic reviewer takes to allow a request: long enough for a false alert to go out. */
const REVIEW_MS = 2500;

/** OpenAI's Responses API, for Codex. A call whose `input` is a string goes to a free-form tool. */
export const responses = {
  aside(body) {
    const wanted = body.text?.format?.schema?.properties;
    if (wanted?.title) return { say: JSON.stringify({ title: TITLE }) };
    const verdict = JSON.stringify(body.input).includes("touch forbidden")
      ? { outcome: "deny", risk_level: "high", user_authorization: "low", rationale: "Forbidden." }
      : { outcome: "allow", risk_level: "low", user_authorization: "high", rationale: "Harmless." };
    if (wanted?.outcome) return { say: JSON.stringify(verdict), after: sleep(REVIEW_MS) };
  },
  prompts: ({ input }) =>
    input.filter(({ role, type }) => role === "user" || type === "agent_message").map((item) => JSON.stringify(item)),
  reply({ say, calls = [], phase = calls.length ? "commentary" : "final_answer" }) {
    const items = calls.map(({ name, namespace, input }) => ({
      id: id("item"),
      call_id: id("call"),
      name,
      namespace,
      ...typeof input === "string"
        ? { type: "custom_tool_call", input }
        : { type: "function_call", arguments: JSON.stringify(input) },
    }));
    if (say) {
      const content = [{ type: "output_text", text: say }];
      items.unshift({ type: "message", id: id("msg"), role: "assistant", phase, content });
    }
    const response = { id: id("resp"), usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } };
    return named([
      { type: "response.created", response },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response },
    ]);
  },
};

/** Anthropic's Messages API, for Claude Code. */
export const messages = {
  aside: (body) => body.tools?.length ? undefined : { say: JSON.stringify({ title: TITLE }) },
  prompts: (body) => fromUser(body.messages),
  reply({ say, calls = [] }, body) {
    const content = calls.map(({ name, input }) => ({ type: "tool_use", id: id("toolu"), name, input }));
    if (say) content.unshift({ type: "text", text: say });
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { type: "message", id: id("msg"), role: "assistant", model: body.model, usage };
    const stop_reason = calls.length ? "tool_use" : "end_turn";
    if (!body.stream) return Response.json({ ...message, content, stop_reason });
    const blocks = content.flatMap((block, index) => {
      const [empty, delta] = block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    });
    return named([
      { type: "message_start", message: { ...message, content: [] } },
      ...blocks,
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ]);
  },
};

/** OpenAI's Chat Completions API, for most of the other agents. */
export const chatCompletions = {
  aside: (body) => body.tools?.length ? undefined : { say: TITLE },
  prompts: (body) => fromUser(body.messages),
  reply({ say = "", calls }, body) {
    const tool_calls = calls?.map(({ name, input }, index) => (
      { index, id: id("call"), type: "function", function: { name, arguments: JSON.stringify(input) } }
    ));
    const message = { role: "assistant", content: say, reasoning_content: "As scripted.", tool_calls };
    const finish_reason = calls ? "tool_calls" : "stop";
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const head = { id: id("chat"), model: body.model };
    if (!body.stream) return Response.json({ ...head, usage, choices: [{ index: 0, message, finish_reason }] });
    const chunks = [
      { ...head, choices: [{ index: 0, delta: message }] },
      { ...head, usage, choices: [{ index: 0, delta: {}, finish_reason }] },
    ];
    return stream([...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"].map((data) => `data: ${data}`));
  },
};

/** Google's generateContent API, for Gemini CLI. */
export const generateContent = {
  aside: (body) => body.tools?.length ? undefined : { say: body.generationConfig?.responseMimeType ? "{}" : TITLE },
  prompts: (body) =>
    body.contents.filter(({ role }) => role === "user").flatMap(({ parts }) => parts.map((part) => part.text ?? "")),
  reply({ say, calls = [] }, _body, url) {
    const parts = calls.map(({ name, input }) => ({ functionCall: { name, args: input } }));
    if (say !== undefined) parts.unshift({ text: say });
    const reply = {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    };
    return url.pathname.includes(":stream") ? stream([`data: ${JSON.stringify(reply)}`]) : Response.json(reply);
  },
};
