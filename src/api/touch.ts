import type { EntityId, World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { checkEntity } from '../../components/ecs/world-state.ts';

/** Says that a Static entity's fields have changed. It does nothing to any other entity. */
export function touch(world: World, eid: EntityId): void {
  checkEntity(world, eid);
  touchIfStatic(getEntityFlags(world), eid);
}
