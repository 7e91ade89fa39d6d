/** A short, stable name for some text: 13 letters and digits. It tells texts apart and is not a secure digest. */
export function hash(text: string): string {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (low >>> 1).toString(36).padStart(6, "0") + (high >>> 0).toString(36).padStart(7, "0");
}
