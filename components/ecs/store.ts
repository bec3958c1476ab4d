import { type EntityId, hasComponent, Not, observe, onGet, onSet, Prefab, type World } from 'bitecs';
import { checkOptionNames } from './checks.ts';
import { getEntityFlags, touchIfStatic } from './entity-flags.ts';
import { trackQuery } from './tracked-query.ts';
import { getResource, getState } from './world-state.ts';

type Column = { [eid: EntityId]: unknown };
type Reset = (eid: EntityId) => void;

/** Prefabs are in no query on their components, so their removal shows only in a query that matches everything. */
function watchPrefabs(world: World): Reset[] {
  const resets: Reset[] = [];
  trackQuery(world, Not({})).onRemove.push((eid) => {
    if (hasComponent(world, eid, Prefab)) for (const reset of resets) reset(eid);
  });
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
  const entityFlags = getEntityFlags(world);

  function reset(eid: EntityId): void {
    for (let index = 0; index < columns.length; index++) columns[index][eid] = defaults[index];
    touchIfStatic(entityFlags, eid);
  }

  trackQuery(world, store).onRemove.push(reset);
  getResource(world, watchPrefabs).push(reset);
  const { cleanUps } = getState(world);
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
