import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { FORWARDING } from "../kit/forwarded.ts";

export const pi: Agent = {
  ...FORWARDING,
  id: "pi",
  name: "pi",
  home: { variable: "PI_CODING_AGENT_DIR", standard: (env) => `${userHome(env)}/.pi/agent` },
  sessionVariable: "PI_SESSION_ID",
  resume: (session) => ["pi", "--session", session],
  installer: async () => (await import("./installer.ts")).installer,
};
