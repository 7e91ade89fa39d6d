// The shell script behind every POSIX entry. Unlike an entry, it may change with each release.
import { entryWords } from "../lib/agents/kit/entry.ts";
import type { Hook } from "../lib/agents/kit/hooks.ts";
import type { Installation } from "../lib/agents/kit/installer.ts";
import { directHookCommand, programFolder } from "../lib/agents/kit/layout.ts";
import { DENO_VARIABLES, DISTURBING_VARIABLES } from "../lib/base/self.ts";
import { shellLine } from "../lib/base/shell.ts";
import { STATE_NAMES } from "../lib/base/state_names.ts";

/** The lines that prepare a shell's environment for the installed program. */
export function environmentLines({ agentHome, layout }: Installation): string {
  const folder = shellLine([programFolder(agentHome)]);
  const anotherHome = `# Deno does not start if ~/.npmrc has a line that it dislikes. Beckon puts the real HOME back.
export BECKON_USER_HOME="\${HOME-}" HOME=${folder}
# Root must leave no cache in a user's folder.
[ -O ${folder} ] || export DENO_DIR=/dev/null
`;
  return `unset ${DISTURBING_VARIABLES.join(" ")}
export ${Object.entries(DENO_VARIABLES).map(([name, value]) => `${name}=${value}`).join(" ")}
${layout === "bundle" ? anotherHome : ""}`;
}

/** The lines that end a tool's hook without starting Deno. `-O` keeps root from going by the user's file. */
function fastPath({ locations }: Installation, hooks: Hook[]): string {
  const skippable = hooks.filter((hook) => hook.skippable).map((hook) => shellLine([entryWords(hook)]));
  if (skippable.length === 0) return "";
  const isPerHost = Deno.build.os === "linux";
  const quiet = shellLine([`${locations.state}/${STATE_NAMES.quiet}`]) + (isPerHost ? '@"$beckon_host"' : "");
  return `# While nobody is waited for, a tool call is no news, unless the worker that said so has been killed.
case "$*" in ${skippable.join(" | ")})
  ${isPerHost ? "read -r beckon_host </proc/sys/kernel/hostname && " : ""}[ -O ${quiet} ] &&
    { read -r beckon_worker || :; } <${quiet} &&
    { [ -z "$beckon_worker" ] || kill -0 "$beckon_worker"; } && exit 0 ;;
esac
`;
}

/** The launcher's text. It runs the same whether a hook's line sources it, in sh, bash or zsh, or it is started. */
export function launcherScript(installation: Installation, hooks: Hook[]): string {
  return `#!/bin/sh
# Starts Beckon's hook. Each beckon install writes this file again.
# A hook's line names this file first, and its shell is the agent's own child.
case \${1-} in */${installation.agent}.sh) shift; BECKON_AGENT_PID=$PPID ;; esac
# An agent acts on whatever a hook prints, and on any exit code but 0. Only a sidecar talks to it.
if [ "\${1-}" = --sidecar ]; then beckon_exec=exec; else beckon_exec=; exec >/dev/null 2>&1; fi
${fastPath(installation, hooks)}export BECKON_AGENT_PID="\${BECKON_AGENT_PID:-$PPID}" BECKON_HOOK_PID=$$
${environmentLines(installation)}$beckon_exec ${shellLine(directHookCommand(installation))} "$@" || exit 0
`;
}
