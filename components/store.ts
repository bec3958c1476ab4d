import {
  type EntityId,
  hasComponent,
  Not,
  onGet,
  onRemove,
  onSet,
  Prefab,
  removeQuery,
  type World,
} from 'bitecs';
import { checkOptionNames } from './checks.ts';
import { getRoster, touchIfStatic, watch } from './roster.ts';
import { getResource, getState } from './world-state.ts';

type Column = { [eid: EntityId]: unknown };
type Reset = (eid: EntityId) => void;

type ColumnType<Column> = {
  new (buffer: ArrayBuffer, offset: number, length: number): Column;
  BYTES_PER_ELEMENT: number;
};
export type MakeColumn = <Column extends { fill(value: number): Column }>(
  Type: ColumnType<Column>,
  value?: number,
) => Column;

/**
 * Makes columns that each start three cache lines further into their buffer. Large buffers are aligned alike,
 * so one entity's twenty fields would otherwise fight over one set of the cache, at twice the cost.
 */
export function staggeredColumns(capacity: number): MakeColumn {
  let made = 0;
  return (Type, value = 0) => {
    const offset = (made++ * 192) % 4096;
    const column = new Type(new ArrayBuffer(offset + capacity * Type.BYTES_PER_ELEMENT), offset, capacity);
    return value === 0 ? column : column.fill(value);
  };
}

export const filledColumn = (capacity: number, value: number): Float32Array =>
  new Float32Array(capacity).fill(value);

/** A column of entity ids, marked so that bitecs's deserializers translate them. */
export const entityColumn = (capacity: number): Uint32Array =>
  Object.assign(new Uint32Array(capacity), { [Symbol.for('bitecs-ref')]: true });

/** Prefabs are in no query on their components, so their removal shows only in a query that matches everything. */
function watchPrefabs(world: World): Reset[] {
  const resets: Reset[] = [];
  const everything = Not({});
  watch(world, onRemove(everything), (eid) => {
    if (hasComponent(world, eid, Prefab)) for (const reset of resets) reset(eid);
  });
  getState(world).cleanUps.add(() => removeQuery(world, [everything]));
  return resets;
}

/**
 * Makes a bare store follow its entities: removal restores the defaults, and `set()` and prefabs carry values.
 * The defaults are what the columns hold at index 0, which no entity has. `hostColumns` are never reset.
 */
export function registerStore<Store extends object>(
  world: World,
  store: Store,
  hostColumns: unknown[] = [],
): Store {
  const named = store as Record<string, Column>;
  const names = Object.keys(store);
  const columns = Object.values(named).filter((column) => !hostColumns.includes(column));
  const defaults = columns.map((column) => column[0]);
  const roster = getRoster(world);

  function reset(eid: EntityId): void {
    for (let index = 0; index < columns.length; index++) columns[index][eid] = defaults[index];
    touchIfStatic(roster, eid);
  }

  watch(world, onRemove(store), reset);
  getResource(world, watchPrefabs).push(reset);
  watch(world, onGet(store), (eid) => Object.fromEntries(names.map((name) => [name, named[name][eid]])));
  watch(world, onSet(store), (eid, values: Record<string, unknown>) => {
    checkOptionNames('This component', values, names);
    for (const name in values) if (values[name] !== undefined) named[name][eid] = values[name];
    touchIfStatic(roster, eid);
  });
  getState(world).cleanUps.add(() => {
    removeQuery(world, [store]);
    // bitecs never forgets a component, and would keep the columns alive with it.
    for (const name of names) delete named[name];
  });
  return store;
}
