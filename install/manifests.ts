import { INSTALLERS } from "./agents.ts";

/** The files that make the repository a marketplace and a plugin. That route runs the sources with the Deno on PATH. */
export const MANIFESTS: Record<string, object> = Object.assign(
  {},
  ...Object.values(INSTALLERS).map((it) => it.manifests),
);
