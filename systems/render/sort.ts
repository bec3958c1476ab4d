/** Two passes of up to 12 bits. */
const MAX_DIGIT_BITS = 12;
const FEW = 16;

export interface Sorter {
  /** By entry. Sorting may overwrite the keys that tie. */
  keys: Float32Array;
  /** The entity of an entry. Of two equal keys, the higher id comes later. */
  idOf: (entry: number) => number;
  ranks: Int32Array;
  /** Rank and entry, between the passes. */
  pairs: Int32Array;
  counts: Int32Array;
}

export function createSorter(): Sorter {
  return {
    keys: new Float32Array(0),
    idOf: (entry) => entry,
    ranks: new Int32Array(0),
    pairs: new Int32Array(0),
    counts: new Int32Array(2 << MAX_DIGIT_BITS),
  };
}

/**
 * Orders `entries[first..end)` by falling key, exactly as a comparison sort would.
 * Keys are scaled to ranks of at most 24 bits, which two radix passes sort; the few entries that end up
 * with equal ranks are then sorted again among themselves, at a finer scale.
 */
export function sortBackToFront(entries: Int32Array, first: number, end: number, sorter: Sorter): void {
  if (end - first <= FEW) return insertionSort(entries, first, end, sorter);
  if (sorter.pairs.length < end * 2) {
    sorter.ranks = new Int32Array(entries.length);
    sorter.pairs = new Int32Array(entries.length * 2);
  }
  const { keys, ranks } = sorter;
  const bits = Math.min(MAX_DIGIT_BITS, (39 - Math.clz32(end - first)) >> 1);
  if (!rank(entries, first, end, sorter, bits)) {
    for (let index = first; index < end; index++) keys[entries[index]] = -sorter.idOf(entries[index]);
    if (!rank(entries, first, end, sorter, bits)) return;
  }
  scatter(entries, first, end, sorter, bits);

  for (let index = first + 1; index < end; index++) {
    if (ranks[index] !== ranks[index - 1]) continue;
    const start = index - 1;
    while (index < end && ranks[index] === ranks[start]) index++;
    sortBackToFront(entries, start, index, sorter);
  }
}

/** Writes the ranks and counts their digits. Returns false if all the keys are equal. */
function rank(
  entries: Int32Array,
  first: number,
  end: number,
  { keys, ranks, counts }: Sorter,
  bits: number,
): boolean {
  let least = keys[entries[first]];
  let most = least;
  for (let index = first; index < end; index++) {
    const key = keys[entries[index]];
    if (key < least) least = key;
    if (key > most) most = key;
  }
  if (least === most) return false;

  const digits = 1 << bits;
  const scale = (digits * digits - 1) / (most - least);
  counts.fill(0, 0, 2 * digits);
  for (let index = first; index < end; index++) {
    const value = ((most - keys[entries[index]]) * scale) | 0;
    ranks[index] = value;
    counts[value & (digits - 1)]++;
    counts[digits + (value >> bits)]++;
  }
  return true;
}

function scatter(
  entries: Int32Array,
  first: number,
  end: number,
  { ranks, pairs, counts }: Sorter,
  bits: number,
): void {
  const digits = 1 << bits;
  for (let digit = 0, low = first, high = first; digit < digits; digit++) {
    const lowCount = counts[digit];
    const highCount = counts[digits + digit];
    counts[digit] = low;
    counts[digits + digit] = high;
    low += lowCount;
    high += highCount;
  }
  for (let index = first; index < end; index++) {
    const value = ranks[index];
    const pair = counts[value & (digits - 1)]++ << 1;
    pairs[pair] = value;
    pairs[pair + 1] = entries[index];
  }
  for (let pair = first << 1; pair < end << 1; pair += 2) {
    const value = pairs[pair];
    const index = counts[digits + (value >> bits)]++;
    ranks[index] = value;
    entries[index] = pairs[pair + 1];
  }
}

function insertionSort(entries: Int32Array, first: number, end: number, { keys, idOf }: Sorter): void {
  for (let index = first + 1; index < end; index++) {
    const entry = entries[index];
    let place = index;
    for (; place > first; place--) {
      const before = entries[place - 1];
      if (keys[before] > keys[entry] || (keys[before] === keys[entry] && idOf(before) < idOf(entry))) break;
      entries[place] = before;
    }
    entries[place] = entry;
  }
}
