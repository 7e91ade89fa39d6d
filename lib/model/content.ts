/** The words of an alert. Every text is redacted and bounded before it is stored. */
export interface Content {
  /** Absent when the agent gave no words, and the locale's own are used. */
  summary?: string;
  /** What an approval without a summary asks for. */
  subject?: "command" | "file" | "plan";
  tool?: string;
  /** The subagent's role, if a subagent raised it. */
  role?: string;
  /** How many questions were asked at once. */
  questions?: number;
  /** The first question's options. */
  options?: string[];
  /** How many background shells are still running. */
  shells?: number;
}
