/**
 * Clips and directions that nothing uses are not dropped at once: their sheet may be loaded again, or a saved world
 * may name them. This many of the latest stay.
 */
export const SPARES = 1024;

/** How many more entries a table of this size takes before its next sweep, so that sweeping costs little for each. */
export const sweepInterval = (size: number): number => size / 2 + 32;

/** Deletes the oldest of the entries that aren't needed, and leaves the spares. */
export function dropUnneeded<Key, Value>(
  entries: Map<Key, Value>,
  isNeeded: (value: Value) => boolean,
): void {
  const unneeded = [...entries].filter(([, value]) => !isNeeded(value));
  for (const [key] of unneeded.slice(0, -SPARES)) entries.delete(key);
}
