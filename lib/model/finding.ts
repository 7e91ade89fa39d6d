/** One thing that `doctor` has looked at. */
export interface Finding {
  /** A fault loses alerts. A warning may, or holds them back on purpose. */
  level: "ok" | "warning" | "fault";
  text: string;
  /** What to do about it. Only `ok` has none. */
  fix?: string;
}

export const ok = (text: string): Finding => ({ level: "ok", text });
export const warning = (text: string, fix: string): Finding => ({ level: "warning", text, fix });
export const fault = (text: string, fix: string): Finding => ({ level: "fault", text, fix });
