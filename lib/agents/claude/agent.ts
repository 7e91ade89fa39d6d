import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { read, sessionOf } from "./payloads.ts";

export const claude: Agent = {
  id: "claude",
  name: "Claude Code",
  home: { variable: "CLAUDE_CONFIG_DIR", standard: (env) => `${userHome(env)}/.claude` },
  read,
  sessionOf,
  pidVariable: "CLAUDE_PID",
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
  resume: (session) => ["claude", "--resume", session],
  macApps: ["com.anthropic.claudefordesktop"],
  installer: async () => (await import("./installer.ts")).installer,
  evidence: async () => (await import("./evidence.ts")).evidence,
  follower: async () => (await import("./follower.ts")).follower,
};
