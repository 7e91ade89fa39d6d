import { balloonData } from "./balloon_data.ts";
import type { Banner } from "./banner.ts";
import { wide } from "./wide.ts";

const USER = {
  CreateWindowExW: {
    parameters: ["u32", "buffer", "buffer", "u32", "i32", "i32", "i32", "i32", "u64", "u64", "u64", "u64"],
    result: "u64",
  },
  FindWindowW: { parameters: ["buffer", "buffer"], result: "u64" },
  IsWindow: { parameters: ["u64"], result: "i32" },
  LoadIconW: { parameters: ["u64", "u64"], result: "u64" },
  PeekMessageW: { parameters: ["buffer", "u64", "u32", "u32", "u32"], result: "i32" },
  DispatchMessageW: { parameters: ["buffer"], result: "isize" },
  PostMessageW: { parameters: ["u64", "u32", "usize", "isize"], result: "i32" },
} as const;
const SHELL = { Shell_NotifyIconW: { parameters: ["u32", "buffer"], result: "i32" } } as const;

const IDI_INFORMATION = 32_516n;
const NIM_ADD = 0;
const NIM_DELETE = 2;
const PM_REMOVE = 1;
const WM_CLOSE = 0x10;
const MSG_BYTES = 48;
const SHOWN_MS = 10_000;
const POLL_MS = 50;

/** The class and the title of the invisible window that owns a balloon, by which another process finds it. */
function owner(tag: string): [BufferSource, BufferSource] {
  return [wide("STATIC"), wide(`Beckon ${tag}`)];
}

/**
 * Shows a balloon from a tray icon, calls `shown`, and resolves when it is gone. It goes with its process, so the
 * caller must stay until then.
 */
export async function holdBalloon(banner: Banner, shown: () => void): Promise<void> {
  hideBalloon(banner.tag);
  const user = Deno.dlopen("user32.dll", USER).symbols;
  const { Shell_NotifyIconW } = Deno.dlopen("shell32.dll", SHELL).symbols;
  const window = user.CreateWindowExW(0, ...owner(banner.tag), 0, 0, 0, 0, 0, 0n, 0n, 0n, 0n);
  const data = balloonData(banner, window, user.LoadIconW(0n, IDI_INFORMATION));
  if (!window || !Shell_NotifyIconW(NIM_ADD, data)) throw new Error("This session has no taskbar to show a banner on");
  try {
    shown();
    const message = new Uint8Array(MSG_BYTES);
    for (const end = performance.now() + SHOWN_MS; performance.now() < end && user.IsWindow(window);) {
      while (user.PeekMessageW(message, 0n, 0, 0, PM_REMOVE)) user.DispatchMessageW(message);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } finally {
    Shell_NotifyIconW(NIM_DELETE, data);
  }
}

/** Asks whichever process holds a balloon to take it down. Returns whether there was one. */
export function hideBalloon(tag: string): boolean {
  const user = Deno.dlopen("user32.dll", USER).symbols;
  const window = user.FindWindowW(...owner(tag));
  return window !== 0n && user.PostMessageW(window, WM_CLOSE, 0n, 0n) !== 0;
}
