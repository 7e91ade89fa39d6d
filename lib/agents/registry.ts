/** Each agent's name on the command line, and as people know it. */
export const AGENT_NAMES = { codex: "Codex", claude: "Claude Code", reasonix: "Reasonix", dsh: "dsh" } as const;

export type AgentId = keyof typeof AGENT_NAMES;

/** Whether Beckon has an adapter for this name. */
export function isAgent(name: string): name is AgentId {
  return Object.hasOwn(AGENT_NAMES, name);
}

/** The name to show. `beckon notify` can speak for any program, whose name is shown as given. */
export function agentName(agent: string): string {
  return isAgent(agent) ? AGENT_NAMES[agent] : agent;
}
