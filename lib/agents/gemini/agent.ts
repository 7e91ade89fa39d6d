import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { read, sessionOf } from "./payloads.ts";

export const gemini: Agent = {
  id: "gemini",
  name: "Gemini CLI",
  home: { variable: "GEMINI_CLI_HOME", subfolder: ".gemini", standard: (env) => `${userHome(env)}/.gemini` },
  read,
  sessionOf,
  // On Windows the launcher sets none, and the hook's parent is only a shell.
  pidVariable: "BECKON_AGENT_PID",
  resume: (session) => ["gemini", "--resume", session],
  installer: async () => (await import("./installer.ts")).installer,
  evidence: async () => (await import("./evidence.ts")).evidence,
  follower: async () => (await import("./follower.ts")).follower,
};
