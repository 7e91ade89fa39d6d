import * as z from "zod/mini";

/** The words of an alert. Every text is redacted and bounded before it is stored. */
export const CONTENT = {
  /** Absent when the agent gave no words, and the locale's own are used. */
  summary: z.optional(z.string()),
  /** What an approval without a summary asks for. */
  subject: z.optional(z.enum(["command", "file", "plan"])),
  tool: z.optional(z.string()),
  /** The subagent's role, if a subagent raised it. */
  role: z.optional(z.string()),
  /** How many questions were asked at once. */
  questions: z.optional(z.number()),
  /** The first question's options. */
  options: z.optional(z.array(z.string())),
  /** How many background shells are still running. */
  shells: z.optional(z.number()),
  /** The names of the files that an approval is for. */
  files: z.optional(z.array(z.string())),
  /** Why a turn failed, where Beckon has words of its own for it. */
  failure: z.optional(z.enum(["usage_limit", "died"])),
  /** When a usage limit is lifted, in wall-clock milliseconds. */
  resetsAt: z.optional(z.number()),
  /** A script's series of runs. `finished` counts the failed ones too. */
  runs: z.optional(z.object({ finished: z.number(), failed: z.number() })),
  /** `beckon notify` raised it, so its session is no agent's and is never shown. */
  fromScript: z.optional(z.boolean()),
};

export type Content = z.infer<z.ZodMiniObject<typeof CONTENT>>;
