// Each native call gets a process of its own, since a fault in native code ends the process outright.
import * as z from "zod/mini";
import { hideBalloon, holdBalloon } from "../../../windows/balloon.ts";
import type { Banner } from "../../../windows/banner.ts";
import { idleState } from "../../../windows/idle.ts";
import { raiseConsoleOf } from "../../../windows/raise.ts";
import { speak } from "../../../windows/speech.ts";
import { hideToast, NotificationsOff, showToast } from "../../../windows/toast.ts";
import { selfCommand } from "../../base/self.ts";
import { printJson } from "../kit/output.ts";

const tag = z.string().check(z.minLength(1, "must not be empty"), z.maxLength(64, "must be at most 64 characters"));
const banner = { title: z.string(), body: z.string(), tag, silent: z.boolean(), stays: z.optional(z.boolean()) };
const CALL = z.discriminatedUnion("call", [
  z.object({ call: z.literal("show"), ...banner }),
  z.object({ call: z.literal("balloon"), ...banner }),
  z.object({ call: z.literal("hide"), tag }),
  z.object({ call: z.literal("speak"), text: z.string(), voices: z.array(z.string()), locale: z.string() }),
  z.object({ call: z.literal("idle") }),
  z.object({ call: z.literal("raise"), pid: z.int().check(z.positive()) }),
]);

/** Makes the one native call that standard input holds as JSON, and prints its answer as JSON. */
export async function native(): Promise<void> {
  const { data: request, error } = CALL.safeParse(await new Response(Deno.stdin.readable).json());
  if (error) throw new Error(`Cannot read the call: ${error.issues[0].path.join(".")}: ${error.issues[0].message}`);
  if (Deno.build.os !== "windows") throw new Error("Only the Windows build of Beckon can make Windows calls");
  switch (request.call) {
    case "show":
      return printJson(await show(request));
    case "balloon":
      return holdBalloon(request, () => printJson({}));
    case "hide":
      return printJson(hide(request.tag));
    case "speak":
      return printJson({ voice: speak(request.text, request.voices, request.locale) });
    case "idle":
      return printJson(idleState());
    case "raise":
      return printJson({ raised: raiseConsoleOf(request.pid) });
  }
}

async function show(banner: Banner): Promise<{ via: "toast" | "balloon"; reason?: string }> {
  try {
    await showToast(banner);
    return { via: "toast" };
  } catch (error) {
    if (error instanceof NotificationsOff) throw error;
    await startBalloon(banner);
    return { via: "balloon", reason: (error as Error).message };
  }
}

/** Leaves the balloon to a process that stays as long as it shows, so that the channel is free for the next alert. */
async function startBalloon(banner: Banner): Promise<void> {
  const [program, ...args] = [...selfCommand("main"), "native"];
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const holder = new Deno.Command(program, { args, detached: true, ...streams }).spawn();
  await new Blob([JSON.stringify({ ...banner, call: "balloon" })]).stream().pipeTo(holder.stdin);
  const { done: failed } = await holder.stdout.getReader().read();
  if (failed) throw new Error((await new Response(holder.stderr).text()).trim().replace(/^beckon: /, ""));
  holder.unref();
}

function hide(tag: string): { hidden: boolean } {
  if (hideBalloon(tag)) return { hidden: true };
  try {
    hideToast(tag);
    return { hidden: true };
  } catch {
    // Where toasts do not work, this was a balloon, and it has already gone.
    return { hidden: false };
  }
}
