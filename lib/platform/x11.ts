// Xlib ends the whole process when its display goes away, so only a child process (`beckon native`) may call this.

/** Milliseconds since the last input to the display that `DISPLAY` names. */
export function x11Idle(): number {
  const { symbols: x11 } = Deno.dlopen("libX11.so.6", {
    XOpenDisplay: { parameters: ["pointer"], result: "pointer" },
    XDefaultRootWindow: { parameters: ["pointer"], result: "u64" },
  });
  const { symbols: xss } = Deno.dlopen("libXss.so.1", {
    XScreenSaverQueryInfo: { parameters: ["pointer", "u64", "buffer"], result: "i32" },
  });
  const display = x11.XOpenDisplay(null);
  if (!display) throw new Error("Cannot open the X display");
  // XScreenSaverInfo is five words, and `idle` is the fourth.
  const info = new BigUint64Array(5);
  if (!xss.XScreenSaverQueryInfo(display, x11.XDefaultRootWindow(display), info)) {
    throw new Error("The X display does not report idle time");
  }
  return Number(info[3]);
}
