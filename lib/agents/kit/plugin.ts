// What every plugin manifest says about Beckon.
import manifest from "../../../deno.json" with { type: "json" };

export const PLUGIN = {
  name: "beckon",
  version: manifest.version,
  description: "Calls you back when the agent needs you: a banner, then your phone, then the team chat",
};
