import type { World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { type Entities, listEntities } from './write-component.ts';

/** Says that the fields of Static entities have changed. It does nothing to any other entity. */
export function touch(world: World, entities: Entities): void {
  const entityFlags = getEntityFlags(world);
  for (const eid of listEntities(world, entities)) touchIfStatic(entityFlags, eid);
}
