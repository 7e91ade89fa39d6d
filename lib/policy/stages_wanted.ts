// The stages that ask whether the person wants this message on this channel at all.
import { takesEvent } from "../model/notices.ts";
import { takesProject } from "../model/projects.ts";
import { type Alert, lastPrompt } from "./alerts.ts";
import { LOOK_AGAIN, type Queued, type Stage, type Verdict } from "./plan.ts";
import { deliveriesOf } from "./queue.ts";

/** The channel's `events` must list the kind, and for a tool's notice match the tool. */
export function eventsStage({ channel, shown }: Queued): Verdict {
  return takesEvent(channel, shown) ? "send" : { skip: `"${shown.kind}" is not among its events` };
}

/** The channel's `projects` must take the session's folder. */
export const projectStage: Stage = ({ channel, shown }, { inputs }) =>
  takesProject(channel, inputs.projectFolders(shown.origin))
    ? "send"
    : { skip: "its folder is not among its projects" };

/** With `"completion": "task"`, only the end of a full task is announced. */
export const completionStage: Stage = ({ alert, config }, { evidence }) => {
  const mayBeTask = alert.primary.task || evidence.fullTask || evidence.hold;
  if (!isFinishedTurn(alert) || config.completion !== "task" || mayBeTask) return "send";
  return { skip: '"completion" is "task", and no task was marked' };
};

/** A turn that is shorter than `min_turn_seconds` is not announced, nor is its idle reminder. */
export const shortTurnStage: Stage = ({ alert, config }) => {
  const { primary, session } = alert;
  const length = primary.at - (lastPrompt(session, primary.at)?.at ?? -Infinity);
  if (!isFinishedTurn(alert) || length >= config.minTurn * 1000) return "send";
  return { skip: "the turn was shorter than min_turn_seconds" };
};

/** A question that was asked during a turn, and is still open at its end, calls the person in place of the `done`. */
export const openQuestionStage: Stage = ({ shown, channel }, { alerts, now }) => {
  const reason = "an open question stands for it";
  for (const question of shown.kind === "done" && shown.turn ? alerts : []) {
    if (question.primary.covers !== shown.turn || (question.end && question.end.at < shown.at)) continue;
    const { arrived, status } = deliveriesOf(question).find((delivery) => delivery.channel === channel.name) ?? {};
    if (arrived) return { skip: reason };
    const willBeSent = !question.end && !question.primary.settled && status !== "over" && status !== "skipped";
    if (willBeSent) return { wait: reason, until: now + LOOK_AGAIN };
  }
  return "send";
};

function isFinishedTurn({ primary }: Alert): boolean {
  return primary.kind === "done" && !primary.deliberate;
}
