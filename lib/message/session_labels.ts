import { basename, resolve } from "node:path";
import { repositoryOf } from "../base/repository.ts";
import type { SessionLabels } from "../model/message.ts";
import type { Origin } from "../model/signal.ts";
import { clean } from "./labels.ts";

/** What a session's folder and environment say about which one it is. It is stored, so a branch's name is redacted. */
export function sessionLabelsOf({ folder, place }: Pick<Origin, "folder" | "place">): SessionLabels {
  const env: Partial<Record<string, string>> = place.env;
  const repository = folder ? repositoryOf(folder) : undefined;
  return {
    repository: repository?.name,
    subfolder: repository && repository.top !== resolve(folder!) ? basename(folder!) : undefined,
    checkout: repository?.checkout && clean(repository.checkout),
    host: env.SSH_CONNECTION || env.SSH_TTY ? Deno.hostname() : undefined,
  };
}
