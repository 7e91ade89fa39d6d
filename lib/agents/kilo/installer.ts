import { installerFor } from "../opencode/installer.ts";

export const installer = installerFor("kilo", "Kilo");
