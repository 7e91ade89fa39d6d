// The smallest payloads that mean something, in the shape that both Codex and Claude Code send.
const base = (session, event) => ({ session_id: session, cwd: "/work/shop", hook_event_name: event });
const call = (command) => ({ tool_name: "Bash", tool_input: { command, description: "Run the tests" } });

export const stop = (session, message = "All done.") => ({ ...base(session, "Stop"), last_assistant_message: message });
export const prompt = (session, text = "Go on") => ({ ...base(session, "UserPromptSubmit"), prompt: text });
export const request = (session, command = "make test") => ({
  ...base(session, "PermissionRequest"),
  ...call(command),
});
export const ran = (session, command = "make test") => ({ ...base(session, "PostToolUse"), ...call(command) });
export const event = (session, name, fields = {}) => ({ ...base(session, name), ...fields });
