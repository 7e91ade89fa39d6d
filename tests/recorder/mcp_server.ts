// An MCP server on standard input and output. One tool works, one fails, one needs approval and one asks the person.
import { createInterface } from "node:readline";

const tools = ["lookup", "broken", "deploy", "ask"].map((name) => ({
  name,
  description: name,
  inputSchema: { type: "object", properties: { target: { type: "string" } } },
  annotations: { readOnlyHint: name !== "deploy", destructiveHint: name === "deploy" },
}));
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const answer = (id, text, isError = false) => send({ id, result: { content: [{ type: "text", text }], isError } });

let asking;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  if (id === "question") answer(asking, result.action);
  else if (method === "initialize") {
    const serverInfo = { name: "demo", version: "1" };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === "tools/list") send({ id, result: { tools } });
  else if (method === "tools/call" && params.name === "ask") {
    asking = id;
    const requestedSchema = { type: "object", properties: {} };
    send({ id: "question", method: "elicitation/create", params: { message: "Shall I go on?", requestedSchema } });
  } else if (method === "tools/call") answer(id, "ok", params.name === "broken");
  else if (id !== undefined) send({ id, error: { code: -32601, message: "No such method" } });
}
