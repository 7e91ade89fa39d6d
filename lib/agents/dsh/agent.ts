import { userHome } from "../../base/env.ts";
import { isRequest } from "../../model/kinds.ts";
import type { Agent } from "../kit/agent.ts";
import { read, sessionOf } from "./payloads.ts";

export const dsh: Agent = {
  id: "dsh",
  name: "dsh",
  home: { variable: "DSH_HOME", standard: (env) => `${userHome(env)}/.dsh` },
  read,
  sessionOf,
  installer: async () => (await import("./installer.ts")).installer,
  // It reports each answer at once, so no news means that it still waits.
  evidence: () => Promise.resolve(({ kind }) => ({ waiting: isRequest(kind) })),
};
