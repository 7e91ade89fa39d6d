import type { Banner } from "./banner.ts";
import { wide } from "./wide.ts";

/** The size and the offsets of NOTIFYICONDATAW on 64-bit Windows. */
const BYTES = 976;
const AT = { hWnd: 8, uFlags: 20, hIcon: 32, szTip: 40, szInfo: 304, szInfoTitle: 820, dwInfoFlags: 948 };
const NIF_ICON_TIP_INFO = 0x16;
const NIIF_INFO = 0x1;
const NIIF_NOSOUND = 0x10;

/** The structure that describes a tray icon and its balloon. `window` and `icon` are handles. */
export function balloonData({ title, body, silent }: Banner, window: bigint, icon: bigint): DataView<ArrayBuffer> {
  const data = new DataView(new ArrayBuffer(BYTES));
  const setText = (offset: number, units: number, text: string): void =>
    new Uint16Array(data.buffer, offset, units).set(wide(fit(text.replaceAll("\0", ""), units - 1)));
  data.setUint32(0, BYTES, true);
  data.setBigUint64(AT.hWnd, window, true);
  data.setUint32(AT.uFlags, NIF_ICON_TIP_INFO, true);
  data.setBigUint64(AT.hIcon, icon, true);
  setText(AT.szTip, 128, "Beckon");
  // An empty body means "take the balloon down".
  setText(AT.szInfo, 256, body || " ");
  setText(AT.szInfoTitle, 64, title);
  data.setUint32(AT.dwInfoFlags, NIIF_INFO | (silent ? NIIF_NOSOUND : 0), true);
  return data;
}

/** Cuts text to a number of UTF-16 units, between graphemes. */
function fit(text: string, units: number): string {
  if (text.length <= units) return text;
  return `${text.slice(0, new Intl.Segmenter().segment(text).containing(units - 1)!.index)}…`;
}
