import { type EntityId, hasComponent, observe, onGet, onSet, type World } from 'bitecs';
import { afterObservers } from './after-observers.ts';
import { checkOptionNames } from './checks.ts';
import { getEntityFlags, touchIfStatic } from './entity-flags.ts';
import { getEntityIds } from './entity-ids.ts';
import { trackQuery } from './tracked-query.ts';
import { getState } from './world-state.ts';

interface Column {
  [eid: EntityId]: unknown;
  length: number;
  fill(value: unknown, from: number, to: number): unknown;
}

/**
 * Makes a new, bare store follow its entities: an entity without the component holds the defaults, and `set()` and
 * prefabs carry values. The defaults are what the columns hold at index 0, which no entity has.
 * `hostColumns` are never reset.
 */
export function registerStore<Store extends object>(
  world: World,
  store: Store,
  hostColumns: unknown[] = [],
): Store {
  const named = store as Record<string, Column>;
  const names = Object.keys(store);
  const entityFlags = getEntityFlags(world);
  const { cleanUps } = getState(world);
  const ownColumns = Object.values(named).filter((column) => !hostColumns.includes(column));
  keepDefaults(world, store, ownColumns);

  cleanUps.add(
    observe(world, onGet(store), (eid) => Object.fromEntries(names.map((name) => [name, named[name][eid]]))),
  );
  cleanUps.add(
    observe(world, onSet(store), (eid, values: Record<string, unknown>) => {
      checkOptionNames('This component', values, names);
      for (const name in values) if (values[name] !== undefined) named[name][eid] = values[name];
      touchIfStatic(entityFlags, eid);
    }),
  );
  cleanUps.add(() => {
    // bitecs never forgets a component, and would keep the columns alive with it.
    for (const name of names) delete named[name];
  });
  return store;
}

/** The game's `onRemove` observers read the columns, so a row is reset only after them. */
function keepDefaults(world: World, store: object, columns: Column[]): void {
  // A loop that meets only one kind of array runs several times as fast.
  const floats = columns.filter((column) => column instanceof Float32Array);
  const others = columns.filter((column) => !(column instanceof Float32Array));
  const entityFlags = getEntityFlags(world);
  const ids = getEntityIds(world);

  // Neither of these writes what is there already, since a page of memory is free until it is written.
  function fill(from: number, to: number): void {
    for (const column of columns) {
      if (Array.isArray(column)) column.length = to;
      if (column[0] !== 0) column.fill(column[0], from, to);
    }
  }
  function reset(eid: EntityId): void {
    for (const column of floats) if (column[eid] !== column[0]) column[eid] = column[0];
    for (const column of others) if (column[eid] !== column[0]) column[eid] = column[0];
  }

  fill(0, ids.rows);
  ids.onMoreRows.push(fill);
  ids.onReuse.push(reset);
  const resetSoon = afterObservers(world, store, (eid) => {
    // An observer may have put the component back.
    if (!hasComponent(world, eid, store) && eid < ids.rows) reset(eid);
    touchIfStatic(entityFlags, eid);
  });
  // An entity that is being removed still has its components. Its rows wait until the id is reused.
  trackQuery(world, store).onRemove.push((eid) => hasComponent(world, eid, store) || resetSoon(eid));
}
