// Calling COM and WinRT objects. Nothing is released: the process makes one call and exits.
import { wide } from "./wide.ts";

/** A COM object, as one of its interfaces. */
export type ComObject = Deno.PointerObject;

/** A method's name, for errors, and its slot in the interface's table. */
export type Method = readonly [name: string, slot: number];

/** A string is passed as UTF-16, and a number as 32 bits. */
export type Argument = Deno.PointerValue | BufferSource | string | number;

/** Throws if an HRESULT is a failure. */
export function check(action: string, result: number): void {
  if (result < 0) throw new Error(`${action} failed with 0x${(result >>> 0).toString(16)}`);
}

/** The 16 bytes of a GUID, whose first three fields are little-endian. */
export function guid(text: string): Uint8Array<ArrayBuffer> {
  const fields = text.split("-").map((field) => field.match(/../g)!.map((byte) => parseInt(byte, 16)));
  return Uint8Array.from(fields.flatMap((bytes, index) => index < 3 ? bytes.reverse() : bytes));
}

/** The pointer that a function writes to its `out` parameter. `call` returns the function's HRESULT. */
export function received(action: string, call: (out: BufferSource) => number): Deno.PointerObject {
  const out = new BigUint64Array(1);
  check(action, call(out));
  const pointer = Deno.UnsafePointer.create(out[0]);
  if (!pointer) throw new Error(`${action} gave nothing`);
  return pointer;
}

/** Calls a method and returns its HRESULT. */
export function attempt(object: ComObject, [, slot]: Method, ...args: Argument[]): number {
  const table = new Deno.UnsafePointerView(object).getPointer(0)!;
  const address = new Deno.UnsafePointerView(table).getPointer(slot * 8)!;
  const values = [object, ...args].map((value) => typeof value === "string" ? wide(value) : value);
  const parameters = values.map((value) =>
    typeof value === "number" ? "u32" : ArrayBuffer.isView(value) ? "buffer" : "pointer"
  );
  const method = new Deno.UnsafeFnPointer(address as never, { parameters, result: "i32" });
  return method.call(...values as never[]);
}

/** Calls a method, and throws if it fails. */
export function invoke(object: ComObject, method: Method, ...args: Argument[]): void {
  check(method[0], attempt(object, method, ...args));
}

/** Calls a method whose last parameter receives a pointer, and returns that. */
export function obtain(object: ComObject, method: Method, ...args: Argument[]): Deno.PointerObject {
  return received(method[0], (out) => attempt(object, method, ...args, out));
}

/** The same object as another of its interfaces. */
export function cast(object: ComObject, interfaceId: string): ComObject {
  return obtain(object, ["QueryInterface", 0], guid(interfaceId));
}
