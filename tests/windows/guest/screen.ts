// Looks at the screen, and prints what it sees when run as a script.
const user = Deno.dlopen("user32.dll", {
  FindWindowExW: { parameters: ["u64", "u64", "u64", "u64"], result: "u64" },
  IsWindowVisible: { parameters: ["u64"], result: "i32" },
  GetClassNameW: { parameters: ["u64", "buffer", "i32"], result: "i32" },
  SendMessageW: { parameters: ["u64", "u32", "usize", "buffer"], result: "i32" },
}).symbols;
const WM_GETTEXT = 0xd;

function text(read) {
  const units = new Uint16Array(1024);
  read(units);
  return String.fromCharCode(...units.subarray(0, units.indexOf(0)));
}

/** The class and the text of each visible top-level window. */
export const visible = [];
for (let window = 0n; (window = user.FindWindowExW(0n, window, 0n, 0n));) {
  if (!user.IsWindowVisible(window)) continue;
  visible.push({
    kind: text((units) => user.GetClassNameW(window, units, units.length)),
    text: text((units) => user.SendMessageW(window, WM_GETTEXT, BigInt(units.length), units)),
  });
}
if (import.meta.main) console.log(JSON.stringify(visible));
