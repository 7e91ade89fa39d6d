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
};

export type Content = z.infer<z.ZodMiniObject<typeof CONTENT>>;
