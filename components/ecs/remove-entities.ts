import { addEntity, type EntityId, entityExists, removeEntity, type World } from 'bitecs';
import { forEachSurvivor, getEntityIds } from './entity-ids.ts';
import { trackQuery } from './tracked-query.ts';
import { ANY_ENTITY, getResource } from './world-state.ts';

type Remove = (eid: EntityId) => void;

/**
 * When a relation takes other entities along, bitecs removes their ids twice, with the game's observers in between.
 * Whatever those spawn would get such an id and go with it, so we fill each with an empty entity as it comes free.
 */
function createRemove(world: World): Remove {
  const { generations } = getEntityIds(world);
  const fillers: [eid: EntityId, generation: number][] = [];
  let depth = 0;
  let previous = 0;
  trackQuery(world, ANY_ENTITY).onRemove.push((eid) => {
    if (depth === 0) return;
    if (previous !== 0 && !entityExists(world, previous)) {
      const filler = addEntity(world);
      fillers.push([filler, generations[filler]]);
    }
    previous = eid;
  });

  return (eid) => {
    depth++;
    try {
      removeEntity(world, eid);
    } finally {
      if (--depth === 0) {
        previous = 0;
        while (fillers.length > 0) {
          const [filler, generation] = fillers.pop() as [EntityId, number];
          if (generations[filler] === generation) removeEntity(world, filler);
        }
      }
    }
  };
}

/** Removes these entities and what their relations take along, but nothing that observers spawn meanwhile. */
export function removeEntities(world: World, ids: ArrayLike<EntityId>): void {
  forEachSurvivor(world, ids, getResource(world, createRemove));
}
