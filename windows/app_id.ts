import { wide } from "./wide.ts";

/** The name under which Windows files our toasts and their settings. */
export const APP_ID = "Beckon.Alerts";

const KEY = `Software\\Classes\\AppUserModelId\\${APP_ID}`;
/** 0x80000001, sign-extended. */
const HKEY_CURRENT_USER = -0x7fff_ffffn;
const REG_SZ = 1;
const REGISTRY = {
  RegSetKeyValueW: { parameters: ["isize", "buffer", "buffer", "u32", "buffer", "u32"], result: "i32" },
  RegDeleteKeyW: { parameters: ["isize", "buffer"], result: "i32" },
} as const;

/** Registers the id for this user. Windows accepts a toast from an unknown id, and shows nothing. */
export function registerAppId(): void {
  const { RegSetKeyValueW } = Deno.dlopen("advapi32.dll", REGISTRY).symbols;
  const name = wide("Beckon");
  const error = RegSetKeyValueW(HKEY_CURRENT_USER, wide(KEY), wide("DisplayName"), REG_SZ, name, name.byteLength);
  if (error !== 0) throw new Error(`Cannot write HKCU\\${KEY}: error ${error}`);
}

/** Removes the registration, if there is one. */
export function unregisterAppId(): void {
  Deno.dlopen("advapi32.dll", REGISTRY).symbols.RegDeleteKeyW(HKEY_CURRENT_USER, wide(KEY));
}
