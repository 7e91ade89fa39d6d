import type { Locations } from "../../base/locations.ts";
import { copySecrets, secretsToCopy } from "../../config/edit/secrets.ts";
import { loadConfig } from "../../config/read/load.ts";
import { interactive } from "./command.ts";
import { printStep } from "./install_output.ts";

/**
 * Offers to copy to secrets.env the variables that the configuration names and only this shell has. With no terminal to
 * ask on, it copies them only if `--yes` has `agreed` already.
 */
export async function offerToCopySecrets(locations: Locations, agreed: boolean): Promise<void> {
  const config = loadConfig(locations.config);
  const names = secretsToCopy(config);
  if (names.length === 0 || !(agreed || interactive())) return;
  const message = `Alerts do not see this shell's variables. Copy ${names.join(", ")} to secrets.env?`;
  if (!agreed && await (await import("@clack/prompts")).confirm({ message }) !== true) return;
  printStep(`Copied ${names.join(", ")} from this shell to "${copySecrets(config, names)}".`, "");
}
