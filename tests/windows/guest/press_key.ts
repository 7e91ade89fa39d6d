// Presses and releases Shift.
const { keybd_event } = Deno.dlopen("user32.dll", {
  keybd_event: { parameters: ["u8", "u8", "u32", "usize"], result: "void" },
}).symbols;
const VK_SHIFT = 0x10;
const KEYEVENTF_KEYUP = 2;
keybd_event(VK_SHIFT, 0, 0, 0n);
keybd_event(VK_SHIFT, 0, KEYEVENTF_KEYUP, 0n);
