import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { read, sessionOf } from "./payloads.ts";

export const copilot: Agent = {
  id: "copilot",
  name: "Copilot CLI",
  home: { variable: "COPILOT_HOME", standard: (env) => `${userHome(env)}/.copilot` },
  read,
  sessionOf,
  sessionVariable: "COPILOT_AGENT_SESSION_ID",
  resume: (session) => ["copilot", `--resume=${session}`],
  installer: async () => (await import("./installer.ts")).installer,
  evidence: async () => (await import("./evidence.ts")).evidence,
  follower: async () => (await import("./follower.ts")).follower,
};
