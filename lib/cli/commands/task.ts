import { markTask } from "../../store/tasks.ts";
import { type Invocation, UsageError } from "../kit/command.ts";
import { print, tilde } from "../kit/output.ts";

/** `beckon task`. */
export function task({ args, locations }: Invocation): void {
  const title = args.join(" ").trim();
  if (!title) throw new UsageError("The title is empty");
  markTask(locations.state, Deno.cwd(), title);
  print(`Marked a task in ${tilde(Deno.cwd())}.`);
}
