// What follows an install: proof that a banner shows, the offer of a phone, and how to get the beckon command.
import { INSTALLERS } from "../../../install/agents.ts";
import { pathAdvice } from "../../../install/path_advice.ts";
import type { Installation } from "../../agents/kit/installer.ts";
import type { Locations } from "../../base/locations.ts";
import { loadConfig } from "../../config/read/load.ts";
import { showsBanners } from "../kit/banners.ts";
import { interactive } from "../kit/command.ts";
import { printWarning, shorten } from "../kit/install_output.ts";
import { plain, print, style } from "../kit/output.ts";
import { printWrapped } from "../kit/wrap.ts";
import { inWizard, offerImport, showMenu, unusedPhone } from "./setup.ts";
import { proveBanner } from "./setup/banner.ts";
import { listChoices } from "./setup/channels.ts";
import { addPhone, askWhichPhone } from "./setup/phone.ts";
import { test } from "./test_channels.ts";

/** Ends `install`. Only a first one asks anything, and the install stands whatever is answered. */
export async function finishInstall(
  installations: Installation[],
  { first, flags }: { first: boolean; flags: Set<string> },
): Promise<void> {
  const [{ locations }] = installations;
  const proves = first && interactive() && !flags.has("disabled");
  if (proves && flags.has("yes")) await showBanner(locations);
  else if (proves) {
    await inWizard("Beckon is installed. Now check that it reaches you", locations, () => welcome(locations))
      .catch((error: Error) => printWarning(error.message));
    // The questions have pushed these off the screen, and some agents stay silent until they are done.
    for (const { agent } of installations) printWrapped(INSTALLERS[agent].nextStep);
  }
  const advice = pathAdvice(installations[0]);
  if (advice) {
    printWrapped(shorten(advice.text));
    // Never wrapped, so that it is pasted as one line.
    print(`\n  ${style.bold(plain(advice.line))}\n`);
  }
  const steps = [
    ...proves ? [] : ["beckon test sends a test message"],
    reachesPhone(locations) ? "beckon setup changes what alerts you" : "beckon setup adds your phone",
    "beckon doctor checks the install",
  ];
  printWrapped(`${advice ? "After that" : "Next"}: ${steps.join("; ")}.`);
}

function reachesPhone({ config }: Locations): boolean {
  return loadConfig(config).channels.some(({ reach }) => reach === "remote");
}

/** With `--yes` nothing is asked, so the cure is given along with the banner. */
async function showBanner(locations: Locations): Promise<void> {
  const channel = loadConfig(locations.config).channels.find(showsBanners);
  if (channel) await test({ args: [channel.name], flags: new Set(), values: {}, locations });
}

async function welcome(locations: Locations): Promise<void> {
  const config = loadConfig(locations.config);
  const banners = config.channels.find(showsBanners);
  if (banners) await proveBanner(banners, config, locations.state);
  if (!reachesPhone(locations)) await offerImport(locations);
  if (reachesPhone(locations)) return;
  const phone = unusedPhone(listChoices(locations.config));
  if (!phone) return await showMenu(locations);
  const which = await askWhichPhone([
    { value: "other", label: "Another app, or a team chat" },
    { value: "later", label: "None for now" },
  ]);
  if (which === "other") await showMenu(locations);
  if (typeof which !== "string") await addPhone(phone, which, locations);
}
