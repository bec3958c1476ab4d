import { onAdd, onRemove, type World } from 'bitecs';
import { checkFits, getState, watch } from '../../components/world-state.ts';
import { createIdSet, type IdSet, setMember } from '../billboard/id-set.ts';

/** The entities that have `component`. Unlike a query, it makes no garbage and commits none of the game's removals. */
export function trackMembers(world: World, component: object): IdSet {
  const { capacity } = getState(world);
  const members = createIdSet();
  watch(world, onAdd(component), (eid) => {
    checkFits(eid, capacity);
    setMember(members, eid, true);
  });
  watch(world, onRemove(component), (eid) => {
    if (eid < capacity) setMember(members, eid, false);
  });
  return members;
}
