import { addComponent, type EntityId, hasComponent, removeComponent, removeEntity, type World } from 'bitecs';
import { BILLBOARD, getEntityFlags, markChanged, STATIC } from '../../components/ecs/entity-flags.ts';
import { listMembers } from '../../components/ecs/id-set.ts';
import { checkSameWorld, type System } from '../../components/ecs/system.ts';
import { checkedDelta, type Timing } from '../../components/ecs/timing.ts';
import { trackMembers } from '../../components/ecs/tracked-query.ts';
import { getStores } from '../../components/ecs/world-state.ts';
import { getFadeStores } from '../../components/fade.ts';

/** Lets ten ticks of 0.1 s finish a fade of 1 s. */
const SLACK = 1e-6;

/** Writes `Billboard.opacity`. At the end it swaps Fade for FadeFinished, or removes the entity. */
export function createFadeSystem(world: World, timing: Timing): System {
  const delta = checkedDelta(timing);
  const { Fade, FadeFinished } = getFadeStores(world);
  const { from, to, duration, elapsed, legs, remove } = Fade;
  const { opacity } = getStores(world).Billboard;
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const members = trackMembers(world, Fade);

  /** Moves one fade on, and returns whether it is over. */
  function step(eid: EntityId, seconds: number): boolean {
    const now = (elapsed[eid] += seconds);
    if (now < 0) return false;
    let progress = duration[eid] > 0 ? now / duration[eid] : Number.MAX_SAFE_INTEGER;
    const isOver = progress > legs[eid] - SLACK;
    if (isOver) progress = legs[eid];
    // Up from 0 to 1 on the first leg, down again on the second, and so on.
    const share = 1 - Math.abs(progress - 2 * Math.floor(progress / 2) - 1);
    // Nothing would reset the opacity of an entity that is no billboard, and its id's next owner would inherit it.
    if (flags[eid] & BILLBOARD) opacity[eid] = from[eid] + (to[eid] - from[eid]) * share;
    if (flags[eid] & STATIC) markChanged(entityFlags, eid);
    return isOver;
  }

  /** Moves all on, and returns the ones that are over. */
  function advance(fading: Int32Array, seconds: number): EntityId[] {
    const finished: EntityId[] = [];
    for (let index = 0; index < fading.length; index++)
      if (step(fading[index], seconds)) finished.push(fading[index]);
    return finished;
  }

  return function FadeSystem(given) {
    checkSameWorld(world, given);
    const seconds = delta();
    // Checked again, since the game's observers may remove entities and start other fades.
    for (const eid of advance(listMembers(members), seconds)) {
      if (!hasComponent(world, eid, Fade) || !step(eid, 0)) continue;
      if (remove[eid]) {
        removeEntity(world, eid);
      } else {
        removeComponent(world, eid, Fade);
        addComponent(world, eid, FadeFinished);
      }
    }
    return given;
  };
}
