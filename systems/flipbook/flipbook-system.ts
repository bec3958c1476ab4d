import { addComponent, hasComponent, removeComponent, type World } from 'bitecs';
import { isMember } from '../../components/ecs/id-set.ts';
import { createWorldCheck, type System } from '../../components/ecs/system.ts';
import { checkedDelta, type Timing } from '../../components/ecs/timing.ts';
import { getFlipbooks } from './flipbooks.ts';

/** Writes `Billboard.frame`, and keeps FlipbookFinished on the entities whose `Once` clip is at its end. */
export function createFlipbookSystem(world: World, timing: Timing): System {
  const checkWorld = createWorldCheck(world);
  const delta = checkedDelta(timing);
  const flipbooks = getFlipbooks(world);
  const { Flipbook, FlipbookFinished } = flipbooks.stores;

  return function FlipbookSystem(given) {
    checkWorld(given);
    // Checked, since the game's observers may remove entities and start other clips.
    for (const eid of flipbooks.advance(delta())) {
      if (!hasComponent(world, eid, Flipbook)) continue;
      if (isMember(flipbooks.finished, eid)) removeComponent(world, eid, FlipbookFinished);
      else addComponent(world, eid, FlipbookFinished);
    }
    return given;
  };
}
