import { type EntityId, entityExists, type World } from 'bitecs';
import { BILLBOARD, getEntityFlags } from '../../components/ecs/entity-flags.ts';
import { getEntityIds } from '../../components/ecs/entity-ids.ts';
import { type IdSet, isMember, listMembers } from '../../components/ecs/id-set.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { trackMembers } from '../../components/ecs/tracked-query.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { createFlipbookStore, type FlipbookStore, Playback } from '../../components/flipbook.ts';
import { PAGES_PER_BANK } from '../../components/resources/atlas-space.ts';
import { getClipTable, SLACK, stepAt, sweepClips } from '../../components/resources/clips.ts';
import { getFrameTable } from '../../components/resources/frames.ts';
import { getById } from '../../components/resources/id-lookup.ts';
import { SPARES } from '../../components/resources/spares.ts';
import { getStores } from '../../components/stores.ts';
import { addFeature } from '../billboard/features.ts';
import { createFrameChanger } from './frame-changer.ts';
import { createGlider } from './glider.ts';

export interface FlipbookStores {
  Flipbook: FlipbookStore;
  /** A tag on the entities whose `Once` clip is at its end. */
  FlipbookFinished: object;
}

interface Flipbooks {
  stores: FlipbookStores;
  finished: IdSet;
  /** Moves one flipbook on and shows its frame. Returns whether it is at its end. */
  step(eid: EntityId, seconds: number): boolean;
  /** Moves all on, and returns the ones whose tag is now out of date. */
  advance(seconds: number): EntityId[];
  /** Call before storing a clip. */
  sweepIfDue(): void;
}

export const getFlipbooks = (world: World): Flipbooks => getResource(world, createFlipbooks);

function createFlipbooks(world: World): Flipbooks {
  const { capacity } = getState(world);
  const stores = getStores(world);
  const Flipbook = registerStore(world, createFlipbookStore(capacity));
  const FlipbookFinished = {};
  const { clip, time, speed, playback } = Flipbook;
  const { frame } = stores.Billboard;
  const clips = getClipTable(world);
  const members = trackMembers(world, Flipbook);
  const finished = trackMembers(world, FlipbookFinished);
  const { showFrame, hide } = createFrameChanger(world, Flipbook, members);
  const glider = createGlider(world, Flipbook);
  const { flags } = getEntityFlags(world);

  const { space } = getFrameTable(world);
  addFeature(world, {
    name: 'flipbook',
    component: Flipbook,
    animates: true,
    // With several banks, a new frame may belong in another draw.
    dependsOnView: () => (space.pages.findLastIndex(Boolean) < PAGES_PER_BANK ? 0 : Infinity),
  });

  function step(eid: EntityId, seconds: number): boolean {
    // Nothing would reset the frame of an entity that is no billboard, and its id's next owner would inherit it.
    if (!(flags[eid] & BILLBOARD)) return isMember(finished, eid);
    glider.drop(eid);
    const mode = playback[eid];
    const played = getById(clips.byId, clip[eid]);
    let now = time[eid] + speed[eid] * seconds;
    if (!played || mode > Playback.PingPong || !Number.isFinite(now)) {
      hide(eid);
      return isMember(finished, eid);
    }
    const timeline = mode === Playback.PingPong ? played.thereAndBack : played.forward;
    const { length } = timeline;
    let hasEnded = false;
    if (mode !== Playback.Once) {
      now -= Math.floor((now + SLACK) / length) * length;
      // A time too large to wrap exactly would land outside the clip.
      if (!(now > 0 && now < length)) now = 0;
    } else if (now <= SLACK || now >= length - SLACK) {
      const atEnd = now > SLACK;
      hasEnded = speed[eid] === 0 ? atEnd || isMember(finished, eid) : atEnd === speed[eid] > 0;
      now = atEnd ? length : 0;
    }
    time[eid] = now;
    const next = timeline.frames[stepAt(timeline, now + SLACK)];
    if (frame[eid] !== next) showFrame(eid, next);
    if (!hasEnded) glider.cue(eid, played, timeline);
    return hasEnded;
  }

  function advance(seconds: number): EntityId[] {
    glider.forgetChangedClips();
    const ids = listMembers(members);
    const turned: EntityId[] = [];
    for (let index = 0; (index = glider.glide(ids, index, seconds)) < ids.length; index++) {
      const eid = ids[index];
      if (step(eid, seconds) !== isMember(finished, eid)) turned.push(eid);
    }
    return turned;
  }

  function sweepIfDue(): void {
    if (clips.untilSweep > 0) return;
    // From the column, since a prefab is in no query. While all clips fit among the spares, none need be found.
    const rows = clip.subarray(0, clips.clips.size > SPARES ? getEntityIds(world).rows : 0);
    sweepClips(
      clips,
      getFrameTable(world),
      new Set(rows.filter((id, eid) => id && entityExists(world, eid))),
    );
  }

  return { stores: { Flipbook, FlipbookFinished }, finished, step, advance, sweepIfDue };
}
