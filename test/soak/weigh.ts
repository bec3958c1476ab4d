/** The bytes, roughly, of everything that can be reached from `root` through properties, Maps and Sets. */
export function weigh(root: object) {
  const seen = new Set<unknown>([root]);
  let bytes = 0;
  for (const value of seen) {
    if (value instanceof ArrayBuffer) bytes += value.byteLength;
    const own = value as Record<string | symbol, unknown>;
    const parts: unknown[] = ArrayBuffer.isView(value)
      ? [value.buffer]
      : value instanceof Map || value instanceof Set
        ? [...value.entries()].flat()
        : Reflect.ownKeys(own).map((key) => own[key]);
    for (const part of parts) {
      bytes += typeof part === 'string' ? 8 + part.length : 8;
      if (typeof part === 'object' && part) seen.add(part);
    }
  }
  return bytes;
}
