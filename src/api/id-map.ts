import { addEntity, type EntityId, type World } from 'bitecs';
import { setMember } from '../../components/ecs/id-set.ts';
import { getMadeHere } from '../../components/ecs/loaded-ids.ts';

/**
 * A map from saved ids to this world's, for `createSnapshotDeserializer`. An entity that is referred to but wasn't
 * saved becomes an empty one, as the target of a relation does, so that no reference can land on a stranger.
 */
export function createIdMap(world: World): Map<EntityId, EntityId> {
  const madeHere = getMadeHere(world);
  return new (class extends Map<EntityId, EntityId> {
    override get(saved: EntityId): EntityId {
      if (saved === 0) return 0;
      const eid = super.get(saved) ?? addEntity(world);
      this.set(saved, eid);
      // The game may map a saved id to an entity of its own, such as its player.
      setMember(madeHere, eid, false);
      return eid;
    }
  })();
}
