import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { read, sessionOf } from "./payloads.ts";

export const qwen: Agent = {
  id: "qwen",
  name: "Qwen Code",
  home: { variable: "QWEN_HOME", standard: (env) => `${userHome(env)}/.qwen` },
  read,
  sessionOf,
  // On Windows the launcher sets none, and the hook's parent is only a shell.
  pidVariable: "BECKON_AGENT_PID",
  sessionVariable: "QWEN_CODE_SESSION_ID",
  resume: (session) => ["qwen", "--resume", session],
  installer: async () => (await import("./installer.ts")).installer,
  evidence: async () => (await import("./evidence.ts")).evidence,
  follower: async () => (await import("./follower.ts")).follower,
};
