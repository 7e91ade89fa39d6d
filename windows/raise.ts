const GA_ROOTOWNER = 3;
const SW_RESTORE = 9;

/** Brings the window that shows a process's console to the front. Windows may refuse that to a background process. */
export function raiseConsoleOf(pid: number): boolean {
  const kernel = Deno.dlopen("kernel32.dll", {
    FreeConsole: { parameters: [], result: "i32" },
    AttachConsole: { parameters: ["u32"], result: "i32" },
    GetConsoleWindow: { parameters: [], result: "u64" },
  }).symbols;
  const user = Deno.dlopen("user32.dll", {
    GetAncestor: { parameters: ["u64", "u32"], result: "u64" },
    IsIconic: { parameters: ["u64"], result: "i32" },
    ShowWindow: { parameters: ["u64", "i32"], result: "i32" },
    SetForegroundWindow: { parameters: ["u64"], result: "i32" },
  }).symbols;
  kernel.FreeConsole();
  if (!kernel.AttachConsole(pid)) return false;
  // Under Windows Terminal the console's window is a hidden one, which the terminal's window owns.
  const window = user.GetAncestor(kernel.GetConsoleWindow(), GA_ROOTOWNER);
  kernel.FreeConsole();
  if (!window) return false;
  if (user.IsIconic(window)) user.ShowWindow(window, SW_RESTORE);
  return user.SetForegroundWindow(window) !== 0;
}
