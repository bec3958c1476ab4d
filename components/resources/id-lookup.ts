/** A flat hash table from a uint32 id to a small integer, for loops where a Map would cost more than the rest. */
export interface IdLookup {
  /** Pairs of id and value. */
  cells: Int32Array;
  used: number;
}

const EMPTY = -1;
const REMOVED = -2;

export const createIdLookup = (size = 512): IdLookup => ({
  cells: new Int32Array(size * 2).fill(EMPTY),
  used: 0,
});

function cellOf(cells: Int32Array, id: number): number {
  const mask = cells.length - 1;
  let cell = (id << 1) & mask;
  while (cells[cell] !== id && cells[cell + 1] !== EMPTY) cell = (cell + 2) & mask;
  return cell;
}

/** Negative for an id that isn't there. */
export const lookUp = (cells: Int32Array, id: number): number => cells[cellOf(cells, id | 0) + 1];

/** Without a value, it removes the id. */
export function setLookup(lookup: IdLookup, id: number, value = REMOVED): void {
  const { cells } = lookup;
  const cell = cellOf(cells, id | 0);
  if (cells[cell + 1] === EMPTY) lookup.used++;
  cells[cell] = id;
  cells[cell + 1] = value;
  if (lookup.used * 4 <= cells.length) return;

  const live = cells.filter((entry, index) => index & 1 && entry >= 0).length;
  Object.assign(lookup, createIdLookup(2 ** Math.ceil(Math.log2(live * 4 + 512))));
  for (let old = 0; old < cells.length; old += 2)
    if (cells[old + 1] >= 0) setLookup(lookup, cells[old], cells[old + 1]);
}

/** A Map from an id to an object that is quick enough to ask for every entity. */
export interface IdMap<Value> {
  places: IdLookup;
  /** What is deleted or replaced stays here, until the map is made anew. */
  values: Value[];
}

export const createIdMap = <Value>(): IdMap<Value> => ({ places: createIdLookup(), values: [] });

export function getById<Value>({ places, values }: IdMap<Value>, id: number): Value | undefined {
  const place = lookUp(places.cells, id);
  return place < 0 ? undefined : values[place];
}

export function setById<Value>({ places, values }: IdMap<Value>, ids: number[], value: Value): void {
  for (const id of ids) setLookup(places, id, values.length);
  values.push(value);
}
