import { selfCommand } from "../base/self.ts";
import type { Program, ProgramRequest } from "../channels/kit/channel.ts";
import type { Place } from "../model/place.ts";

/** The kinds of machine that a person can sit at. In WSL it is Windows. */
export type Host = "macos" | "windows" | "unix";

/** Does the thing that suits the machine whose screen and speakers the person uses. */
export function onHost<T>(place: Place, ways: Record<Host, () => T>): T {
  if (Deno.build.os === "darwin") return ways.macos();
  const wsl = place.env.WSL_DISTRO_NAME || (/microsoft/i.test(Deno.osRelease()) && !place.env.DBUS_SESSION_BUS_ADDRESS);
  return Deno.build.os === "windows" || wsl ? ways.windows() : ways.unix();
}

/** Has Beckon's Windows side make a native call. From WSL, that is the Windows build. */
export function nativeCall(call: Record<string, unknown>, receipt?: Program["receipt"]): ProgramRequest {
  const beckon = Deno.build.os === "windows" ? selfCommand("main") : ["beckon.exe"];
  return {
    programs: [{ command: [...beckon, "native"], input: JSON.stringify(call), receipt }],
    missing: "WSL reaches Windows through beckon.exe, which is not on PATH: add the folder of Beckon's Windows " +
      "build to PATH in WSL, or use the terminal channel",
  };
}

/** The variables that lead a program to the session's own display, bus and sound, and not to the worker's. */
export function sessionEnv({ env }: Place): Record<string, string | undefined> {
  const { DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR } = env;
  return { DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR };
}
