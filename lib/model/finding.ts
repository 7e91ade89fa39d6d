/** One thing that `doctor` has looked at. */
export interface Finding {
  /** A fault loses alerts. A warning may, or holds them back on purpose. */
  level: "ok" | "warning" | "fault";
  text: string;
  /** What to do about it. Only `ok` has none. */
  fix?: string;
}

/** Something that is as it should be. */
export function ok(text: string): Finding {
  return { level: "ok", text };
}

/** Something that the person should know. */
export function warning(text: string, fix: string): Finding {
  return { level: "warning", text, fix };
}

/** Something that keeps alerts from arriving. */
export function fault(text: string, fix: string): Finding {
  return { level: "fault", text, fix };
}
