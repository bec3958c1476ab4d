import { addComponent, type EntityId, type World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';

type Value = number | string | boolean | undefined;

/** Adds the component and writes the values that are given. The other columns keep theirs. */
export function writeComponent<Store extends object>(
  world: World,
  eid: EntityId,
  store: Store,
  values: { [Name in keyof Store]?: Value },
): void {
  for (const name in values) {
    const value = values[name];
    if (value !== undefined) (store[name] as Value[])[eid] = typeof value === 'boolean' ? +value : value;
  }
  addComponent(world, eid, store);
  touchIfStatic(getEntityFlags(world), eid);
}
