const MAX_DIGIT_BITS = 12;
const FEW = 12;
const SAMPLES = 256;

export interface Sorter {
  /** By entry. */
  keys: Float32Array;
  /** The entity of an entry. Of two equal keys, the higher id comes later. */
  idOf: (entry: number) => number;
  /** Between the passes: each entry, with its rank's high digit in the bits that entries don't use. */
  spare: Int32Array;
  ranks: Int32Array;
  /** Per digit value: where the next entry goes. The low digit's half comes first. */
  places: Int32Array;
  /** Per high digit: the low digit last sent there, doubled, and 1 more if it has come twice. */
  lastLow: Int32Array;
  /** A stack of places where a run of equal ranks starts. */
  ties: number[];
  /** The key that has rank 0, and ranks per unit of key. */
  scale: Float64Array;
}

export function createSorter(size: number): Sorter {
  return {
    keys: new Float32Array(size),
    idOf: (entry) => entry,
    spare: new Int32Array(size),
    ranks: new Int32Array(size),
    places: new Int32Array(2 << MAX_DIGIT_BITS),
    lastLow: new Int32Array(1 << MAX_DIGIT_BITS),
    ties: [],
    scale: new Float64Array(2),
  };
}

/**
 * Orders `entries[first..end)` by falling key, exactly as a comparison sort would.
 * Keys are scaled to ranks of at most 24 bits, which two radix passes sort; the few entries that end up
 * with equal ranks are then sorted again among themselves, at a finer scale.
 */
export function sortBackToFront(entries: Int32Array, first: number, end: number, sorter: Sorter): void {
  if (end - first <= FEW) return insertionSort(entries, first, end, sorter);
  const { keys, ties, scale } = sorter;
  const bits = Math.min(MAX_DIGIT_BITS, (38 - Math.clz32(end - first)) >> 1, Math.clz32(keys.length));
  const sampleStep = Math.ceil((end - first) / SAMPLES);
  if (
    !fitScale(entries, first, end, sampleStep, sorter, bits) &&
    !fitScale(entries, first, end, 1, sorter, bits)
  )
    return sortByIds(entries, first, end, sorter);
  const olderTies = ties.length;
  countDigits(entries, first, end, sorter, bits);
  sortByLowDigit(entries, first, end, sorter, bits);
  sortByHighDigit(entries, first, sorter, bits);

  // Every run is measured before any is sorted, since sorting one replaces the scale.
  const runs = ties.length;
  const top = (1 << (2 * bits)) - 1;
  for (let tie = olderTies; tie < runs; tie++) {
    const rank = rankOf(keys[entries[ties[tie]]], scale[0], scale[1], top);
    let runEnd = ties[tie] + 2;
    while (runEnd < end && rankOf(keys[entries[runEnd]], scale[0], scale[1], top) === rank) runEnd++;
    ties.push(runEnd);
  }
  for (let tie = olderTies; tie < runs; tie++)
    sortBackToFront(entries, ties[tie], ties[tie + runs - olderTies], sorter);
  while (ties.length > olderTies) ties.pop();
}

/** Spreads the ranks over every `step`th key, with a margin for the others. Returns false if those keys are all equal. */
function fitScale(
  entries: Int32Array,
  first: number,
  end: number,
  step: number,
  { keys, scale }: Sorter,
  bits: number,
): boolean {
  let least = keys[entries[first]];
  let most = least;
  for (let index = first; index < end; index += step) {
    const key = keys[entries[index]];
    if (key < least) least = key;
    if (key > most) most = key;
  }
  scale[0] = most + (most - least) / 8;
  scale[1] = (1 << (2 * bits)) / ((most - least) * 1.25);
  return least < most;
}

/** For entries whose keys all tie. Moving billboards are usually in order already. */
function sortByIds(entries: Int32Array, first: number, end: number, sorter: Sorter): void {
  const { keys, idOf } = sorter;
  const key = keys[entries[first]];
  let inOrder = true;
  for (let index = first, previous = 0; index < end; index++) {
    const id = idOf(entries[index]);
    keys[entries[index]] = -id;
    if (id < previous) inOrder = false;
    previous = id;
  }
  if (!inOrder) sortBackToFront(entries, first, end, sorter);
  for (let index = first; index < end; index++) keys[entries[index]] = key;
}

/** Keys beyond the scale tie at its ends. */
function rankOf(key: number, zero: number, perUnit: number, top: number): number {
  const rank = (zero - key) * perUnit;
  return rank > 0 ? (rank < top ? rank | 0 : top) : 0;
}

function countDigits(
  entries: Int32Array,
  first: number,
  end: number,
  { keys, ranks, places, scale }: Sorter,
  bits: number,
): void {
  const digits = 1 << bits;
  const zero = scale[0];
  const perUnit = scale[1];
  const top = (1 << (2 * bits)) - 1;
  places.fill(0, 0, 2 * digits);
  for (let index = first; index < end; index++)
    ranks[index] = rankOf(keys[entries[index]], zero, perUnit, top);
  // In one loop, each count would wait for the rank before it, in case the two were the same.
  for (let index = first; index < end; index++) {
    const rank = ranks[index];
    places[rank & (digits - 1)]++;
    places[digits | (rank >> bits)]++;
  }
  for (let digit = 0, low = first, high = first; digit < digits; digit++) {
    const lowCount = places[digit];
    const highCount = places[digits + digit];
    places[digit] = low;
    places[digits + digit] = high;
    low += lowCount;
    high += highCount;
  }
}

function sortByLowDigit(
  entries: Int32Array,
  first: number,
  end: number,
  { ranks, spare, places }: Sorter,
  bits: number,
): void {
  const mask = (1 << bits) - 1;
  for (let index = first; index < end; index++) {
    const rank = ranks[index];
    spare[places[rank & mask]++] = (entries[index] << bits) | (rank >> bits);
  }
}

function sortByHighDigit(
  entries: Int32Array,
  first: number,
  { spare, places, lastLow, ties }: Sorter,
  bits: number,
): void {
  const digits = 1 << bits;
  lastLow.fill(-2, 0, digits);
  for (let low = 0, index = first; low < digits; low++) {
    for (const end = places[low]; index < end; index++) {
      const packed = spare[index];
      const high = packed & (digits - 1);
      const place = places[digits | high]++;
      entries[place] = packed >>> bits;
      const last = lastLow[high];
      if (last >> 1 !== low) lastLow[high] = low << 1;
      else if ((last & 1) === 0) {
        lastLow[high] = last | 1;
        ties.push(place - 1);
      }
    }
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
