import { addComponent, type EntityId, type World } from 'bitecs';
import { checkOptionNames } from '../../components/ecs/checks.ts';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { forEachSurvivor } from '../../components/ecs/entity-ids.ts';
import { checkCurrent, checkEntity } from '../../components/ecs/world-state.ts';

/** One id, or a list of them: an array, a typed array or the result of a query. */
export type Entities = EntityId | ArrayLike<EntityId>;

type Value = number | string | boolean | undefined;

/** Checks each id, and returns a copy of the list, since a query's result changes as components are added. */
export function listEntities(world: World, entities: Entities): EntityId[] {
  const isList = typeof entities === 'object' && typeof entities?.length === 'number';
  const ids = isList ? Array.from(entities) : [entities as EntityId];
  for (const eid of ids) checkEntity(world, eid);
  return ids;
}

/** What every `addX` starts with. It then checks its values, for all of the ids, and only then writes. */
export function checkAddCall(
  call: string,
  world: World,
  entities: Entities,
  options: object,
  optionNames: readonly string[],
): EntityId[] {
  checkCurrent(world);
  const ids = listEntities(world, entities);
  checkOptionNames(call, options, optionNames);
  return ids;
}

/** Adds the component and writes the values that are given. The other columns keep theirs. */
export function writeComponent<Store extends object>(
  world: World,
  entities: Entities,
  store: Store,
  values: { [Name in keyof Store]?: Value },
): void {
  const entityFlags = getEntityFlags(world);
  forEachSurvivor(world, typeof entities === 'number' ? [entities] : entities, (eid) => {
    for (const name in values) {
      const value = values[name];
      if (value !== undefined) (store[name] as Value[])[eid] = typeof value === 'boolean' ? +value : value;
    }
    addComponent(world, eid, store);
    touchIfStatic(entityFlags, eid);
  });
}
