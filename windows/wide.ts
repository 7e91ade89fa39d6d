/** Text as Windows takes it: UTF-16, ending in a NUL. */
export function wide(text: string): Uint16Array<ArrayBuffer> {
  return Uint16Array.from({ length: text.length + 1 }, (_, index) => text.charCodeAt(index));
}
