import { addComponent, type EntityId, hasComponent, removeComponent, type World } from 'bitecs';
import { getFadeStores } from '../components/fade.ts';
import { listMembers } from '../components/id-set.ts';
import { trackMembers } from '../components/membership.ts';
import { BILLBOARD, getRoster, touchIfStatic } from '../components/roster.ts';
import { getStores } from '../components/world-state.ts';
import { checkSameWorld, type System } from './system.ts';
import { checkedDelta, type Timing } from './timing.ts';

/** Writes `Billboard.opacity`, and swaps Fade for FadeFinished at the end. */
export function createFadeSystem(world: World, timing: Timing): System {
  const delta = checkedDelta(timing);
  const { Fade, FadeFinished } = getFadeStores(world);
  const { from, to, duration, elapsed, legs } = Fade;
  const { opacity } = getStores(world).Billboard;
  const roster = getRoster(world);
  const members = trackMembers(world, Fade);

  return function FadeSystem(given) {
    checkSameWorld(world, given);
    const seconds = delta();
    const fading = listMembers(members);
    const finished: EntityId[] = [];
    for (let index = 0; index < fading.length; index++) {
      const eid = fading[index];
      elapsed[eid] += seconds;
      if (elapsed[eid] < 0) continue;
      let progress = duration[eid] > 0 ? elapsed[eid] / duration[eid] : Number.MAX_SAFE_INTEGER;
      // The slack lets ten ticks of 0.1 s finish a fade of 1 s.
      if (progress > legs[eid] - 1e-6) {
        progress = legs[eid];
        finished.push(eid);
      }
      // Up from 0 to 1 on the first leg, down again on the second, and so on.
      const share = 1 - Math.abs(progress - 2 * Math.floor(progress / 2) - 1);
      // Nothing would reset the opacity of an entity that is no billboard, and its id's next owner would inherit it.
      if (roster.traits[eid] & BILLBOARD) opacity[eid] = from[eid] + (to[eid] - from[eid]) * share;
      touchIfStatic(roster, eid);
    }
    // After the loop, and checked: the game's observers may remove entities.
    for (const eid of finished) {
      if (!hasComponent(world, eid, Fade)) continue;
      removeComponent(world, eid, Fade);
      addComponent(world, eid, FadeFinished);
    }
    return given;
  };
}
