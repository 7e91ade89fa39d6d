import { AGENTS } from "../agents/registry.ts";
import type { Env } from "../base/env.ts";
import { commandLineOf, environmentOf, identityOf, lineageOf, type Process } from "../base/process.ts";
import type { HeadlessRun } from "../model/turn.ts";

/** Where the headless agent `pid` came from. `env` is its hook's environment. */
export function headlessRunOf(pid: number, session: string, env: Env): HeadlessRun {
  const lineage = lineageOf(pid);
  // An agent gives its hooks its own session's id, so the one that it inherited is only in its own environment.
  const inherited = [environmentOf(pid), env]
    .flatMap((read) => AGENTS.flatMap(({ sessionVariable }) => sessionVariable && read(sessionVariable) || []))
    .filter((id) => id !== session);
  return {
    parent: parentOf(lineage),
    ancestors: lineage.slice(1).flatMap(({ pid }) => identityOf(pid) ?? []),
    inherited,
  };
}

/** The nearest process above a run that was not started just for that run. */
function parentOf(lineage: Process[]): number | undefined {
  const lines = lineage.map(({ pid }) => commandLineOf(pid) ?? []);
  const args = lines[0]?.slice(1).join(" ");
  for (const [index, { pid, leader }] of lineage.entries()) {
    const line = lines[index].join(" ");
    // A wrapper's command line ends with the run's arguments, and a subshell has its parent's.
    const isForThisRun = index === 0 || (args && line.endsWith(args)) || line === lines[index + 1]?.join(" ");
    if (!isForThisRun) return pid;
    // Above the first process of a pane or a service is a server, whose other children have nothing to do with it.
    if (pid === leader) return undefined;
  }
}
