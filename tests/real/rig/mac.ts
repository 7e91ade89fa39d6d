// A Mac as far as Beckon can tell: a bundle that believes it, and stand-ins that refuse as the real programs do.
import { readdirSync } from "node:fs";
import { readIfThere } from "../../../lib/base/files.ts";
import { DENO_RUN } from "../../../lib/base/self.ts";
import { builtBundle, standIn } from "../../install/installed.ts";

const ON_A_MAC =
  'Object.defineProperty(Deno, "build", { value: { ...Deno.build, os: "darwin" }, configurable: true });';

// It exits 0 whether or not Script Editor may notify.
const OSASCRIPT = `case "$*" in *"display notification"*)
  if [ -e "$HOME/script-editor-allowed" ]; then echo "osascript $*" >> "$HOME/screen"; fi
esac`;

// Version 3. Its first run waits for as long as the system's question is open, and a refusal is exit 3.
const TERMINAL_NOTIFIER = `[ "$1" = -remove ] && exit 0
until [ -e "$HOME/notifier-permission" ]; do sleep 0.1; done
if [ "$(cat "$HOME/notifier-permission")" = denied ]; then
  echo "Could not request notification permission: Notifications are not allowed for this application" >&2
  exit 3
fi
echo "terminal-notifier $*" >> "$HOME/screen"`;

/** Makes a sandbox a new Mac, whose PATH lacks `~/.local/bin`. What is installed from `downloaded` believes it too. */
export async function newMac(box) {
  const bundle = await builtBundle();
  for (const name of readdirSync(bundle)) {
    const text = Deno.readTextFileSync(`${bundle}/${name}`);
    box.write(`Downloads/${name}`, name.endsWith(".js") ? ON_A_MAC + text : text);
  }
  Object.assign(box.env, { PATH: "/usr/bin:/bin", SHELL: "/bin/zsh", HOMEBREW_PREFIX: `${box.home}/homebrew` });
  standIn(box, "osascript", OSASCRIPT);
  standIn(box, "ioreg", `echo '"HIDIdleTime" = 600000000000'`);
  return {
    downloaded: [Deno.execPath(), ...DENO_RUN, `${box.home}/Downloads/main.js`],
    /** The banners that have really shown, each as its program and arguments. */
    banners: () => (readIfThere(`${box.home}/screen`) ?? "").split("\n").filter(Boolean),
    allowScriptEditor: () => box.write("script-editor-allowed", ""),
    installNotifier: () => standIn(box, "terminal-notifier", TERMINAL_NOTIFIER),
    /** Answers the system's question about terminal-notifier with "allowed" or "denied". */
    answerForNotifier: (answer) => box.write("notifier-permission", answer),
    forgetAnswerForNotifier: () => Deno.removeSync(`${box.home}/notifier-permission`),
  };
}
