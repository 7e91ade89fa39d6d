import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { FORWARDING } from "../kit/forwarded.ts";

export const opencode: Agent = {
  ...FORWARDING,
  id: "opencode",
  name: "OpenCode",
  // It uses this folder on macOS and Windows too, and loads its plugins whatever OPENCODE_CONFIG_DIR adds.
  home: { variable: "XDG_CONFIG_HOME", subfolder: "opencode", standard: (env) => `${userHome(env)}/.config/opencode` },
  resume: (session) => ["opencode", "--session", session],
  installer: async () => (await import("./installer.ts")).installer,
};
