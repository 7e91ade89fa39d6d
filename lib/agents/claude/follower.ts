// Some turns end with no hook: on Esc before version 2.1.358, and when another hook refuses the prompt.
import { turnOver } from "../../model/proofs.ts";
import type { Follower, WatchedSession } from "../kit/follower.ts";
import type { Payload } from "../kit/values.ts";
import { statusFile } from "./evidence.ts";

/** By this time after its prompt a turn has made the status `busy`, and by this time after its end its hook is in. */
const SETTLED = 3000;

const statusOf = ({ id, turn: { probe, pid } }: WatchedSession): Payload => statusFile(probe.folder, pid, id);

export const follower: Follower = {
  follow: () => (session) => {
    const { turn, now } = session;
    if (turn.endedAt !== undefined) return [];
    const { status, statusUpdatedAt } = statusOf(session);
    const at = Math.max(turn.at + 1, Number(statusUpdatedAt));
    return (status === "idle" || status === "shell") && now - at > SETTLED ? [{ at, proofs: [turnOver()] }] : [];
  },
  unseen: (session) =>
    statusOf(session).status || session.turn.probe.headless
      ? []
      : ["the moment that you answer a dialog, because its status file cannot be read"],
};
