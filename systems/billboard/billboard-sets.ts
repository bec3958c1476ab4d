import type { EntityId, World } from 'bitecs';
import {
  CHANGED,
  DRAWN,
  type EntityFlags,
  FIRST_FEATURE,
  getEntityFlags,
  markChanged,
  SAME_AS_TICKED,
  STATIC,
} from '../../components/ecs/entity-flags.ts';
import { createIdSet, type IdSet, setMember } from '../../components/ecs/id-set.ts';
import { getResource } from '../../components/ecs/world-state.ts';
import { createStatics, type Statics, updateStatics } from '../statics/statics.ts';
import type { TickContext } from './place.ts';

/** Every billboard of a world is in exactly one of these. */
export interface Population {
  plain: IdSet;
  /** The ones with a feature. */
  adjusted: IdSet;
  /** Made when the first Static billboard appears. */
  statics?: Statics;
  /** Static, but treated as moving for a bad number or a frame that may yet be loaded. Also in the first two. */
  misfits: Set<EntityId>;
  /** The frame table's `additions` when the misfits were last tried. */
  framesSeen: number;
}

function createPopulation(): Population {
  return { plain: createIdSet(), adjusted: createIdSet(), misfits: new Set(), framesSeen: 0 };
}

export const getPopulation = (world: World): Population => getResource(world, createPopulation);

/** Takes in what was added, removed or touched since the last tick. */
export function updatePopulation(world: World, context: TickContext): Population {
  const population = getPopulation(world);
  const entityFlags = getEntityFlags(world);
  noticeFrameChanges(population, entityFlags, context);

  const { flags, changed } = entityFlags;
  if (changed.length === 0 && !population.statics) return population;
  const setMoving = (eid: EntityId, moving: boolean): void => {
    setMember(population.plain, eid, moving && flags[eid] < FIRST_FEATURE);
    setMember(population.adjusted, eid, moving && flags[eid] >= FIRST_FEATURE);
  };
  for (const eid of changed) {
    flags[eid] &= ~CHANGED;
    if ((flags[eid] & DRAWN) === DRAWN) flags[eid] |= SAME_AS_TICKED;
    if (flags[eid] & STATIC) population.statics ??= createStatics(flags.length);
    if (population.misfits.size > 0) population.misfits.delete(eid);
    setMoving(eid, (flags[eid] & (DRAWN | STATIC)) === DRAWN);
  }
  if (population.statics) {
    updateStatics(population.statics, changed, context, (eid, isBad) => {
      setMoving(eid, true);
      if (isBad) population.misfits.add(eid);
    });
  }
  changed.length = 0;
  return population;
}

/** Users needn't touch a Static billboard when its image comes, goes or moves. */
function noticeFrameChanges(
  population: Population,
  entityFlags: EntityFlags,
  { frames, stores }: TickContext,
): void {
  if (population.framesSeen !== frames.additions)
    for (const eid of population.misfits) markChanged(entityFlags, eid);
  population.framesSeen = frames.additions;
  if (frames.moved.size === 0) return;
  const { statics } = population;
  let wasShown = false;
  for (const id of frames.moved) if (statics?.frames.delete(id)) wasShown = true;
  if (wasShown) {
    const { frame } = stores.Billboard;
    // Neighbouring ids mostly show one frame, which spares most look-ups.
    let last = 0;
    let moved = false;
    for (let eid = 1; eid < frame.length; eid++) {
      if (frame[eid] !== last) moved = frames.moved.has((last = frame[eid]));
      if (moved && entityFlags.flags[eid] & STATIC) markChanged(entityFlags, eid);
    }
  }
  frames.moved.clear();
}
