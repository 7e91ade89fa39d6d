import { check, type ComObject, guid, received } from "./com.ts";
import { wide } from "./wide.ts";

const RO_INIT_MULTITHREADED = 1;

/** Starts the Windows Runtime on this thread. */
export function openWinRt() {
  const { symbols } = Deno.dlopen("combase.dll", {
    RoInitialize: { parameters: ["u32"], result: "i32" },
    RoActivateInstance: { parameters: ["pointer", "buffer"], result: "i32" },
    RoGetActivationFactory: { parameters: ["pointer", "buffer", "buffer"], result: "i32" },
    WindowsCreateString: { parameters: ["buffer", "u32", "buffer"], result: "i32" },
  });
  check("RoInitialize", symbols.RoInitialize(RO_INIT_MULTITHREADED));
  const string = (text: string): Deno.PointerValue =>
    received("WindowsCreateString", (out) => symbols.WindowsCreateString(wide(text), text.length, out));
  return {
    /** An HSTRING, which is what its methods take for text. */
    string,
    instance: (className: string): ComObject =>
      received(className, (out) => symbols.RoActivateInstance(string(className), out)),
    /** A class's static methods or constructors, as one interface. */
    statics: (className: string, interfaceId: string): ComObject =>
      received(className, (out) => symbols.RoGetActivationFactory(string(className), guid(interfaceId), out)),
  };
}
