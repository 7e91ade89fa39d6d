import { selfCommand } from "../base/self.ts";
import type { Receipt } from "../model/outcome.ts";
import type { Place } from "../model/place.ts";

/** The system whose screen and speakers the person uses. In WSL it is Windows. */
export function desktopSystem({ env }: Place): "macos" | "windows" | "unix" {
  if (Deno.build.os === "darwin") return "macos";
  const wsl = env.WSL_DISTRO_NAME || (/microsoft/i.test(Deno.osRelease()) && !env.DBUS_SESSION_BUS_ADDRESS);
  return Deno.build.os === "windows" || wsl ? "windows" : "unix";
}

/** A channel's request that Beckon's Windows side make a native call. From WSL, that is the Windows build. */
export function nativeCall(call: Record<string, unknown>, receipt?: () => Receipt) {
  const beckon = Deno.build.os === "windows" ? selfCommand("main") : ["beckon.exe"];
  return {
    programs: [{ command: [...beckon, "native"], input: JSON.stringify(call), receipt }],
    missing: "WSL reaches Windows through beckon.exe, which is not on PATH: add the folder of Beckon's Windows " +
      "build to PATH in WSL, or use the terminal channel",
  };
}
