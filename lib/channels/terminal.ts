import { preset } from "../base/settings.ts";
import { choice } from "../base/values.ts";
import type { Place, Variables } from "../model/place.ts";
import { defineChannel } from "./kit/channel.ts";

const OSC = "\x1b]";
const BEL = "\x07";
const ST = "\x1b\\";

const DETACHED = { skip: "no terminal is attached to the session" };

type Protocol = "osc9" | "osc777" | "osc99" | "bell";

/** An escape sequence to the agent's terminal, which shows the banner: so it crosses SSH. */
export const terminal = defineChannel({
  type: "terminal",
  aliases: ["cmux"],
  label: "Terminal",
  delay: 3,
  local: true,
  // One chunk of https://sw.kovidgoyal.net/kitty/desktop-notifications/
  limit: { max: 2048, unit: "bytes" },
  timeout: 5,
  settings: {
    protocol: preset(choice("auto", "osc9", "osc777", "osc99", "bell"), "auto", {
      description: "The escape sequence that your terminal understands",
    }),
  },
  escape: (text) => text.replaceAll("\n", " | "),
  async send({ settings, words: { title, short }, message: { id, place }, silent }) {
    const outlets = await outletsOf(place);
    if (!outlets) return DETACHED;
    const protocol = settings.protocol === "auto" ? detect(outlets.env) : settings.protocol;
    // A ; would end the title. After OSC 9, a digit would be read as one of ConEmu's commands.
    const heading = title.replaceAll(";", ",").replace(/^\d/, " $&");
    const forms: Record<Protocol, string> = {
      osc9: `${OSC}9;${heading} ${short}${BEL}`,
      osc777: `${OSC}777;notify;${heading};${short}${BEL}`,
      osc99: `${OSC}99;i=${id}:d=0;${title}${ST}${OSC}99;i=${id}:p=body;${short}${ST}`,
      bell: silent ? "" : BEL,
    };
    // An unknown terminal gets the most widely understood form, and the bell in case it is not.
    const text = protocol ? forms[protocol] : forms.osc9 + forms.bell;
    const receipt = protocol === "osc99" ? { id } : undefined;
    return text ? { devices: outlets.devices, text, receipt } : { skip: "sound is off" };
  },
  async withdraw({ message }, { id }) {
    const outlets = await outletsOf(message.place);
    return outlets ? { devices: outlets.devices, text: `${OSC}99;i=${id}:p=close;${ST}` } : DETACHED;
  },
});

function detect(env: Variables = {}): Protocol | undefined {
  if (env.CMUX_SURFACE_ID) return "osc777";
  // In a multiplexer these variables describe whichever terminal started the server.
  if (env.TMUX || env.STY) return undefined;
  const name = `${env.TERM} ${env.TERM_PROGRAM ?? env.LC_TERMINAL}`;
  if (/kitty/.test(name)) return "osc99";
  if (/ghostty|wezterm|foot|warp/i.test(name)) return "osc777";
  if (/iterm/i.test(name)) return "osc9";
  return /^(linux|dumb) |Apple_Terminal/.test(name) ? "bell" : undefined;
}

async function outletsOf(place: Place) {
  return (await import("../platform/terminal.ts")).terminalOf(place);
}
