import { check } from "./com.ts";

/** The screen is locked, the screen saver is on, or another user has the machine. */
const QUNS_NOT_PRESENT = 1;

/** The milliseconds since the last input to this session, and whether it is locked. */
export function idleState(): { idle: number; locked: boolean } {
  const { GetLastInputInfo } = Deno.dlopen("user32.dll", {
    GetLastInputInfo: { parameters: ["buffer"], result: "i32" },
  }).symbols;
  const { GetTickCount } = Deno.dlopen("kernel32.dll", { GetTickCount: { parameters: [], result: "u32" } }).symbols;
  const { SHQueryUserNotificationState } = Deno.dlopen("shell32.dll", {
    SHQueryUserNotificationState: { parameters: ["buffer"], result: "i32" },
  }).symbols;
  // Its own size, then the tick of the last input.
  const input = new Uint32Array([8, 0]);
  if (!GetLastInputInfo(input)) throw new Error("GetLastInputInfo failed");
  const state = new Int32Array(1);
  check("SHQueryUserNotificationState", SHQueryUserNotificationState(state));
  // Ticks wrap after 49 days.
  return { idle: (GetTickCount() - input[1]) >>> 0, locked: state[0] === QUNS_NOT_PRESENT };
}
