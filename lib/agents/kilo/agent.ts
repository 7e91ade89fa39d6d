import { userHome } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { FORWARDING } from "../kit/forwarded.ts";

/** Kilo's command-line agent is a fork of OpenCode, and takes the same plugin. */
export const kilo: Agent = {
  ...FORWARDING,
  id: "kilo",
  name: "Kilo",
  home: { variable: "XDG_CONFIG_HOME", subfolder: "kilo", standard: (env) => `${userHome(env)}/.config/kilo` },
  resume: (session) => ["kilo", "--session", session],
  installer: async () => (await import("./installer.ts")).installer,
};
