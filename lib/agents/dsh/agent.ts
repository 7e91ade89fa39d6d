import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { FORWARDING } from "../kit/forwarded.ts";

export const dsh: Agent = {
  ...FORWARDING,
  id: "dsh",
  name: "dsh",
  home: { variable: "DSH_HOME", standard: (env) => `${userHome(env)}/.dsh` },
  sessionVariable: "DSH_SESSION_ID",
  installer: async () => (await import("./installer.ts")).installer,
};
