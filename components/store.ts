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
import { getRoster, touchIfStatic } from './roster.ts';
import { getResource, getState, watch } from './world-state.ts';

type Column = { [eid: EntityId]: unknown };
type Reset = (eid: EntityId) => void;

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
