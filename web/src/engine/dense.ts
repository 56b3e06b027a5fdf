// The engine as text: 13 bits in two printable characters. In base64 the page would not fit in 4 MB.

const RADIX = 91;
/** The digits run from "#" to "}", with "!" in place of "<", which could end the element that holds them. */
const FIRST = 35;
const LESS_THAN = 60;
const STAND_IN = 33;

const charOf = (digit: number) => (digit + FIRST === LESS_THAN ? STAND_IN : digit + FIRST);
const digitOf = (char: number) => (char === STAND_IN ? LESS_THAN : char) - FIRST;

/** The text starts with the number of bytes and a space. */
export function toDense(bytes: Uint8Array): string {
  const chars = new Uint8Array(2 * Math.ceil((8 * bytes.length) / 13));
  for (let i = 0, at = 0, bits = 0, count = 0; i < chars.length; bits >>>= 13, count -= 13) {
    for (; count < 13; count += 8) bits |= (bytes[at++] ?? 0) << count;
    chars[i++] = charOf((bits & 0x1fff) % RADIX);
    chars[i++] = charOf(Math.floor((bits & 0x1fff) / RADIX));
  }
  return `${bytes.length} ${new TextDecoder().decode(chars)}`;
}

export function fromDense(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Number.parseInt(text, 10));
  for (let i = text.indexOf(" ") + 1, at = 0, bits = 0, count = 0; at < bytes.length; i += 2) {
    bits |= (digitOf(text.charCodeAt(i)) + RADIX * digitOf(text.charCodeAt(i + 1))) << count;
    for (count += 13; count >= 8; count -= 8, bits >>>= 8) bytes[at++] = bits;
  }
  return bytes;
}
