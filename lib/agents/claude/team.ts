// An agent team's files. A teammate that rests still counts as a running task, so only these tell who is at work.
import { readIfThere } from "../../base/files.ts";
import { pathsIn } from "../kit/transcript.ts";
import { list, object, type Payload } from "../kit/values.ts";

/** A message that nobody has taken up after this long is for a teammate that has gone. */
const MAIL_TAKEN_UP = 10_000;

export interface Team {
  /** Some teammates have panes of their own, which keeps the lead's status `busy` whatever it does. */
  hasPanes: boolean;
  /** One of those is at work, or a message is about to set someone to work. */
  isWorking: boolean;
}

/** The team that a session leads. */
export function teamOf(agentHome: string, session: string, now: number): Team {
  for (const folder of pathsIn(`${agentHome}/teams`)) {
    const { leadSessionId, members } = object(readIfThere(`${folder}/config.json`));
    if (leadSessionId !== session) continue;
    const inPanes = list(members).map(object).filter(({ backendType }) => backendType !== "in-process");
    const mail = pathsIn(`${folder}/inboxes`).flatMap((inbox) => list(object(readIfThere(inbox))).map(object));
    const isNew = ({ read, timestamp }: Payload): boolean =>
      !read && now - Date.parse(String(timestamp)) < MAIL_TAKEN_UP;
    // A teammate that is still starting has not said either.
    const isWorking = inPanes.some(({ isActive }) => isActive !== false) || mail.some(isNew);
    return { hasPanes: inPanes.length > 0, isWorking };
  }
  return { hasPanes: false, isWorking: false };
}
