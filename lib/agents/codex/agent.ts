import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { read, sessionOf } from "./payloads.ts";

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  home: { variable: "CODEX_HOME", standard: (env) => `${userHome(env)}/.codex` },
  read,
  sessionOf,
  // Its hooks run under a shell, whose parent the installed line passes on.
  pidVariable: "BECKON_AGENT_PID",
  sessionVariable: "CODEX_THREAD_ID",
  resume: (session) => ["codex", "resume", session],
  keyboardThread: "codex-main",
  macApps: ["com.openai.codex", "com.openai.chat"],
  installFlags: { "legacy-notify": "use notify, for a version without hooks" },
  installer: async () => (await import("./installer.ts")).installer,
  evidence: async () => (await import("./evidence.ts")).evidence,
  follower: async () => (await import("./follower.ts")).follower,
};
