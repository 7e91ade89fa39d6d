import { type Env, userHome, WINDOWS } from "../../base/env.ts";
import type { Agent } from "../kit/agent.ts";
import { read, sessionOf } from "./payloads.ts";
import { sidecar } from "./sidecar.ts";

function standard(env: Env): string {
  return WINDOWS ? `${env("APPDATA") ?? `${userHome(env)}/AppData/Roaming`}/reasonix` : `${userHome(env)}/.reasonix`;
}

export const reasonix: Agent = {
  id: "reasonix",
  name: "Reasonix",
  home: { variable: "REASONIX_HOME", standard },
  read,
  sessionOf,
  sidecar,
  installFlags: { "no-sidecar": "leave out the sidecar, which sees questions", sidecar: "bring the sidecar back" },
  installer: async () => (await import("./installer.ts")).installer,
  evidence: async () => (await import("./evidence.ts")).evidence,
};
