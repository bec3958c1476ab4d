import { addComponent, type EntityId, hasComponent, removeComponent, type World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { forEachSurvivor } from '../../components/ecs/entity-ids.ts';
import { listMembers } from '../../components/ecs/id-set.ts';
import { removeEntities } from '../../components/ecs/remove-entities.ts';
import { createWorldCheck, type System } from '../../components/ecs/system.ts';
import { checkedDelta, type Timing } from '../../components/ecs/timing.ts';
import { trackMembers } from '../../components/ecs/tracked-query.ts';
import { getFadeStores } from '../../components/fade.ts';
import { getStores } from '../../components/stores.ts';

/** Lets ten ticks of 0.1 s finish a fade of 1 s. */
const SLACK = 1e-6;

/** Writes `Billboard.opacity`. At the end it swaps Fade for FadeFinished, or removes the entity. */
export function createFadeSystem(world: World, timing: Timing): System {
  const checkWorld = createWorldCheck(world);
  const delta = checkedDelta(timing);
  const { Fade, FadeFinished } = getFadeStores(world);
  const { from, to, duration, elapsed, legs, remove } = Fade;
  const { opacity } = getStores(world).Billboard;
  const entityFlags = getEntityFlags(world);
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
    opacity[eid] = from[eid] + (to[eid] - from[eid]) * share;
    touchIfStatic(entityFlags, eid);
    return isOver;
  }

  /** Moves all on, and returns the ones that are over. */
  function advance(fading: Int32Array, seconds: number): EntityId[] {
    const finished: EntityId[] = [];
    for (let index = 0; index < fading.length; index++)
      if (step(fading[index], seconds)) finished.push(fading[index]);
    return finished;
  }

  function finish(eid: EntityId): void {
    // The game's observers of an earlier one may have stopped this fade, or started another.
    if (!hasComponent(world, eid, Fade) || !step(eid, 0)) return;
    if (remove[eid]) return removeEntities(world, [eid]);
    removeComponent(world, eid, Fade);
    if (!hasComponent(world, eid, Fade)) addComponent(world, eid, FadeFinished);
  }

  return function FadeSystem(given) {
    checkWorld(given);
    const seconds = delta();
    forEachSurvivor(world, advance(listMembers(members), seconds), finish);
    return given;
  };
}
