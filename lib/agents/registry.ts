import { claude } from "./claude/agent.ts";
import { codex } from "./codex/agent.ts";
import { copilot } from "./copilot/agent.ts";
import { dsh } from "./dsh/agent.ts";
import { gemini } from "./gemini/agent.ts";
import { kilo } from "./kilo/agent.ts";
import type { Payload } from "./kit/values.ts";
import type { Agent, EvidenceReader } from "./kit/agent.ts";
import { opencode } from "./opencode/agent.ts";
import { pi } from "./pi/agent.ts";
import { qwen } from "./qwen/agent.ts";
import { reasonix } from "./reasonix/agent.ts";

/** Every agent, in the order in which they are shown. */
export const AGENTS: Agent[] = [codex, claude, reasonix, dsh, opencode, kilo, gemini, copilot, qwen, pi];

/** Undefined for any other program, which `beckon notify` can speak for. */
export function findAgent(id: string): Agent | undefined {
  return AGENTS.find((agent) => agent.id === id);
}

/** The name to show. Any other program's is shown as given. */
export function agentName(id: string): string {
  return findAgent(id)?.name ?? id;
}

/** Loads an agent's evidence, which then answers at once. An agent without any says nothing about its alerts. */
export async function loadEvidence(id: string): Promise<EvidenceReader> {
  return await findAgent(id)?.evidence?.() ?? (() => ({}));
}

/** The session that a payload names, whichever agent it is from. */
export function sessionIn(payload: Payload): string | undefined {
  return AGENTS.map((agent) => agent.sessionOf(payload)).find(Boolean);
}
