import { homeOf } from "../../../install/installed_agents.ts";
import { agentName } from "../../agents/registry.ts";
import { tilde } from "./output.ts";

/** Asks which of the `offered` agents are meant. Gives none if the person backs out. */
export async function chooseAgents(message: string, offered: string[], initialValues: string[]): Promise<string[]> {
  const { multiselect } = await import("@clack/prompts");
  const options = offered.map((value) => ({ value, label: agentName(value), hint: tilde(homeOf(value)) }));
  const chosen = await multiselect({ message, options, initialValues });
  return Array.isArray(chosen) ? chosen : [];
}
