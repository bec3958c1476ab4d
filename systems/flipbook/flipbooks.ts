import { And, type EntityId, type World } from 'bitecs';
import { BILLBOARD, getEntityFlags } from '../../components/ecs/entity-flags.ts';
import { type IdSet, isMember, listMembers } from '../../components/ecs/id-set.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { trackMembers, trackQuery } from '../../components/ecs/tracked-query.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { createFlipbookStore, type FlipbookStore, Playback } from '../../components/flipbook.ts';
import {
  CLIP,
  type ClipTable,
  FIRST_SLICE,
  getClipTable,
  LENGTH,
  ROW,
  SLICES_PER_SECOND,
  stepAt,
} from '../../components/resources/clips.ts';
import { lookUp } from '../../components/resources/id-lookup.ts';
import { getStores } from '../../components/stores.ts';
import { addFeature } from '../billboard/add-feature.ts';
import { Stage } from '../billboard/features.ts';
import { createShowFrame } from './show-frame.ts';

export interface FlipbookStores {
  Flipbook: FlipbookStore;
  /** A tag on the entities whose `Once` clip is at its end. */
  FlipbookFinished: object;
}

interface Flipbooks {
  stores: FlipbookStores;
  clips: ClipTable;
  finished: IdSet;
  /** Moves one flipbook on and shows its frame. Returns whether it is at its end. */
  step(eid: EntityId, seconds: number): boolean;
  /** Moves all on, and returns the ones whose tag is now out of date. */
  advance(seconds: number): EntityId[];
}

/** Names no image, so the core skips the billboard. */
const NO_FRAME = 0xffffffff;
/** Lets ten ticks of 0.1 s reach a frame that starts at 1 s. */
const SLACK = 1e-9;
/** A cue is a timeline's row plus a playback, which fits below the row's width. No playback is this one. */
const NO_CUE = 3;

const leaveAlone = (): void => {};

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
  const showFrame = createShowFrame(world);
  /** What each flipbook was playing at its last `step`. While that holds, it needs only its time and frame written. */
  const cues = new Int32Array(capacity).fill(NO_CUE);
  for (const store of [Flipbook, stores.Billboard])
    trackQuery(world, store).onRemove.push((eid) => (cues[eid] = NO_CUE));
  const { flags } = getEntityFlags(world);

  // Static ones are culled by the cluster but keep no record on the GPU, so a new frame needs no touch.
  // Moving ones have no feature at all, and stay on the fastest path.
  addFeature(world, {
    component: And(Flipbook, stores.Static),
    stage: Stage.Image,
    adjuster: () => leaveAlone,
    keepsBounds: true,
    reach: (_, reach) => reach,
  });

  function step(eid: EntityId, seconds: number): boolean {
    // Nothing would reset the frame of an entity that is no billboard, and its id's next owner would inherit it.
    if (!(flags[eid] & BILLBOARD)) return isMember(finished, eid);
    const mode = playback[eid];
    const first = lookUp(clips.places.cells, clip[eid]);
    let now = time[eid] + speed[eid] * seconds;
    if (first < 0 || mode > Playback.PingPong || !Number.isFinite(now)) {
      frame[eid] = NO_FRAME;
      cues[eid] = NO_CUE;
      return isMember(finished, eid);
    }
    const place = first + +(mode === Playback.PingPong);
    const timeline = clips.timelines[place];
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
    cues[eid] = hasEnded ? NO_CUE : place * ROW + mode;
    const next = timeline.frames[stepAt(timeline, now + SLACK)];
    if (frame[eid] !== next) showFrame(eid, next);
    return hasEnded;
  }

  /** Takes the usual case from `first` on, with no call and no branch that is hard to predict. Returns where it stopped. */
  function glide(ids: Int32Array, first: number, count: number, seconds: number): number {
    const { rows, slices } = clips;
    for (let index = first; index < count; index++) {
      const eid = ids[index];
      const cue = cues[eid];
      const mode = cue & (ROW - 1);
      const at = cue & -ROW;
      if (mode !== playback[eid] || mode === NO_CUE || clip[eid] !== rows[at + CLIP]) return index;
      let now = time[eid] + speed[eid] * seconds;
      const length = rows[at + LENGTH];
      if (now >= length && mode !== Playback.Once) now -= length;
      if (!(now > SLACK && now + SLACK < length)) return index;
      const next =
        slices[(rows[at + FIRST_SLICE] | 0) + (((now + SLACK) * rows[at + SLICES_PER_SECOND]) | 0)];
      if (next === 0) return index;
      time[eid] = now;
      frame[eid] = next;
    }
    return count;
  }

  function advance(seconds: number): EntityId[] {
    // The new frames may be of another size, which only `step` follows.
    if (clips.rewritten) cues.fill(NO_CUE);
    clips.rewritten = false;
    const ids = listMembers(members);
    const { count } = members;
    const turned: EntityId[] = [];
    for (let index = 0; (index = glide(ids, index, count, seconds)) < count; index++) {
      const eid = ids[index];
      if (step(eid, seconds) !== isMember(finished, eid)) turned.push(eid);
    }
    return turned;
  }

  return { stores: { Flipbook, FlipbookFinished }, clips, finished, step, advance };
}
