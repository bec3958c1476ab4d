import { And, type EntityId, removeQuery, type World } from 'bitecs';
import { areAlike } from '../../components/clips.ts';
import {
  type ClipTable,
  createFlipbookStore,
  type FlipbookStore,
  getClipTable,
  Playback,
} from '../../components/flipbook.ts';
import { type FrameId, getFrameTable } from '../../components/frames.ts';
import { lookUp } from '../../components/id-lookup.ts';
import { getRoster, touchIfStatic } from '../../components/roster.ts';
import { registerStore } from '../../components/store.ts';
import { getResource, getState, getStores } from '../../components/world-state.ts';
import { addFeature, Stage } from '../billboard/features.ts';
import type { IdSet } from '../billboard/id-set.ts';
import { trackMembers } from './members.ts';

export interface FlipbookStores {
  Flipbook: FlipbookStore;
  /** A tag on the entities whose `Once` clip is at its end. */
  FlipbookFinished: object;
}

export interface Flipbooks {
  world: World;
  stores: FlipbookStores;
  clips: ClipTable;
  members: IdSet;
  finished: IdSet;
  /** The entities whose tag is out of date. */
  turned: EntityId[];
}

/** Names no image, so the core skips the billboard. */
const NO_FRAME = 0xffffffff;
/** Lets ten ticks of 0.1 s reach a frame that starts at 1 s. */
const SLACK = 1e-9;

function createFlipbooks(world: World): Flipbooks {
  const { capacity, stores, cleanUps } = getState(world);
  const Flipbook = registerStore(world, createFlipbookStore(capacity));
  const FlipbookFinished = {};
  // Static ones are culled by the cluster but keep no record on the GPU, so a new frame needs no touch.
  // Moving ones have no feature at all, and stay on the fastest path.
  const component = And(Flipbook, stores.Static);
  addFeature(world, { component, stage: Stage.Image, adjuster: () => () => {}, reach: (_, reach) => reach });
  cleanUps.add(() => removeQuery(world, [component]));
  return {
    world,
    stores: { Flipbook, FlipbookFinished },
    clips: getClipTable(world),
    members: trackMembers(world, Flipbook),
    finished: trackMembers(world, FlipbookFinished),
    turned: [],
  };
}

export const getFlipbooks = (world: World): Flipbooks => getResource(world, createFlipbooks);

/** Moves the first `count` of `ids` on by `seconds`, and shows their frames. */
export function advance(flipbooks: Flipbooks, ids: Int32Array, count: number, seconds: number): void {
  const { world, stores, clips, finished, turned } = flipbooks;
  const { clip, time, speed, playback } = stores.Flipbook;
  const { frame } = getStores(world).Billboard;
  const { timelines, places } = clips;
  const anyFinished = finished.count > 0;

  for (let index = 0; index < count; ) {
    // Neighbours mostly play alike, so a timeline is looked up once for a run of them.
    const runClip = clip[ids[index]];
    const mode = playback[ids[index]];
    const place = lookUp(places.cells, runClip);
    if (place < 0 || mode > Playback.PingPong) {
      frame[ids[index++]] = NO_FRAME;
      continue;
    }
    const { frames, ends, length, slices, slicesPerSecond, alikeBefore } = timelines[place + (mode >> 1)];
    for (; index < count; index++) {
      const eid = ids[index];
      if (clip[eid] !== runClip || playback[eid] !== mode) break;
      let now = time[eid] + speed[eid] * seconds;
      let hasEnded = false;
      if (!(now > SLACK && now < length - SLACK)) {
        if (!Number.isFinite(now)) {
          frame[eid] = NO_FRAME;
          continue;
        }
        if (mode === Playback.Once) {
          const atEnd = now > length / 2;
          hasEnded = speed[eid] === 0 ? atEnd || isTagged(finished, eid) : atEnd === speed[eid] > 0;
          now = atEnd ? length : 0;
        } else {
          now -= Math.floor((now + SLACK) / length) * length;
          // A time too large to wrap exactly would land outside the clip.
          if (!(now > 0 && now < length)) now = 0;
        }
      }
      time[eid] = now;
      if (hasEnded !== (anyFinished && isTagged(finished, eid))) turned.push(eid);

      let step = slices[(now * slicesPerSecond) | 0];
      while (now + SLACK >= ends[step]) step++;
      const shown = frame[eid];
      const next = frames[step];
      // No branch on whether the frame changes, which is too random for the processor to predict.
      if (+(shown === next) | +(shown === alikeBefore[step])) frame[eid] = next;
      else showFrame(world, eid, next);
    }
  }
}

export const isTagged = ({ bits }: IdSet, eid: EntityId): boolean =>
  (bits[eid >> 5] & (1 << (eid & 31))) !== 0;

/** Frames may differ in size and pivot. The billboard follows, so that a pixel of the art keeps its size. */
function showFrame(world: World, eid: EntityId, id: FrameId): void {
  const { frame, width, height, pivotX, pivotY } = getStores(world).Billboard;
  const { byId } = getFrameTable(world);
  const from = byId.get(frame[eid]);
  const to = byId.get(id);
  frame[eid] = id;
  if (!from || !to) return;
  if (from.id === 0) {
    // The first image brings its aspect and pivot, unless the billboard has been given its own.
    if (width[eid] === height[eid]) width[eid] *= to.width / to.height;
    if (pivotX[eid] === 0.5 && pivotY[eid] === 0.5) [pivotX[eid], pivotY[eid]] = to.pivot;
  } else if (areAlike(from, to)) {
    return;
  } else {
    width[eid] *= to.width / from.width;
    height[eid] *= to.height / from.height;
    pivotX[eid] += to.pivot[0] - from.pivot[0];
    pivotY[eid] += to.pivot[1] - from.pivot[1];
  }
  touchIfStatic(getRoster(world), eid);
}
