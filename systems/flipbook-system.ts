import { addComponent, hasComponent, removeComponent, type World } from 'bitecs';
import { checkSameWorld, type System } from './billboard/billboard-system.ts';
import { listMembers } from './billboard/id-set.ts';
import { advance, getFlipbooks, isTagged } from './features/flipbooks.ts';
import { checkedDelta, type Timing } from './timing.ts';

/** Writes `Billboard.frame`, and keeps FlipbookFinished on the entities whose `Once` clip is at its end. */
export function createFlipbookSystem(world: World, timing: Timing): System {
  const delta = checkedDelta(timing);
  const flipbooks = getFlipbooks(world);
  const { members, finished, turned } = flipbooks;
  const { Flipbook, FlipbookFinished } = flipbooks.stores;

  return function FlipbookSystem(given) {
    checkSameWorld(world, given);
    turned.length = 0;
    advance(flipbooks, listMembers(members), members.count, delta());
    // After the loop, and checked: the game's observers may remove entities and start other clips.
    for (const eid of turned.splice(0)) {
      if (!hasComponent(world, eid, Flipbook)) continue;
      if (isTagged(finished, eid)) removeComponent(world, eid, FlipbookFinished);
      else addComponent(world, eid, FlipbookFinished);
    }
    return given;
  };
}
