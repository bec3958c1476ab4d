import type { EntityId, World } from 'bitecs';
import { grown } from '../../components/ecs/grown.ts';
import { listMembers } from '../../components/ecs/id-set.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { type FlipbookStore, Playback } from '../../components/flipbook.ts';
import {
  getClipTable,
  SLACK,
  type StoredClip,
  stepAt,
  type Timeline,
} from '../../components/resources/clips.ts';
import { areAlike, type Shape } from '../../components/resources/frames.ts';
import { getById } from '../../components/resources/id-lookup.ts';
import { getStores } from '../../components/stores.ts';

/**
 * A short cut for the usual flipbook: one in the middle of a clip whose frames have one shape.
 * It reads only flat arrays, which makes a crowd three times as quick to move on.
 */
interface Glider {
  /** Says what a flipbook has just shown a frame of. It glides for as long as it plays that. */
  cue(eid: EntityId, clip: StoredClip, timeline: Timeline): void;
  drop(eid: EntityId): void;
  forgetChangedClips(): void;
  /** Moves flipbooks on from `first`, and returns the place of the first that needs more than that. */
  glide(ids: Int32Array, first: number, seconds: number): number;
}

/** A timeline's row: these numbers, and then the frame of each equal slice of its time. */
const CLIP = 0;
const LENGTH = 1;
const SLICES_PER_SECOND = 2;
const SLICES = 3;
/** For a slice in which the frame changes. */
const UNSURE = -1;
const SLICES_PER_UNEVEN_STEP = 32;
/** Row 0 is for the flipbooks that can't glide. Its length of 0 holds no time. */
const NO_ROW = 0;
/** A cue is a row and a playback. */
const PLAYBACK_BITS = 2;

function sliceEvenly(timeline: Timeline): number[] {
  if (timeline.isEven) return timeline.frames;
  const count = timeline.frames.length * SLICES_PER_UNEVEN_STEP;
  const stepAtSlice = (slice: number): number => stepAt(timeline, (slice * timeline.length) / count);
  return Array.from({ length: count }, (_, slice) =>
    stepAtSlice(slice) === stepAtSlice(slice + 1) ? timeline.frames[stepAtSlice(slice)] : UNSURE,
  );
}

export function createGlider(world: World, Flipbook: FlipbookStore): Glider {
  const { Billboard } = getStores(world);
  const { frame } = Billboard;
  const { clip, time, speed, playback } = Flipbook;
  const clips = getClipTable(world);
  const cues = new Int32Array(clip.length);
  const rowOf = new Map<Timeline, number>();
  const flat = { rows: new Float64Array(SLICES), used: SLICES, revision: clips.revision };

  function addRow({ id }: StoredClip, timeline: Timeline): number {
    const shapes = timeline.frames.map((each) => getById(clips.shapes, each) as Shape);
    if (!shapes.every((shape) => areAlike(shape, shapes[0]))) return NO_ROW;
    const slices = sliceEvenly(timeline);
    // One slice more, for what rounding carries past the end.
    const row = [id, timeline.length, slices.length / timeline.length].concat(slices, UNSURE);
    const at = flat.used;
    flat.used += row.length;
    if (flat.rows.length < flat.used) flat.rows = grown(flat.rows, flat.used * 2);
    flat.rows.set(row, at);
    return at;
  }

  function cue(eid: EntityId, played: StoredClip, timeline: Timeline): void {
    if (flat.revision !== clips.revision) return;
    if (!rowOf.has(timeline)) rowOf.set(timeline, addRow(played, timeline));
    cues[eid] = ((rowOf.get(timeline) as number) << PLAYBACK_BITS) | playback[eid];
  }

  function drop(eid: EntityId): void {
    cues[eid] = NO_ROW;
  }

  function forgetChangedClips(): void {
    if (flat.revision === clips.revision) return;
    flat.revision = clips.revision;
    flat.used = SLICES;
    rowOf.clear();
    for (const eid of listMembers(trackQuery(world, Flipbook).members)) drop(eid);
  }

  function glide(ids: Int32Array, first: number, seconds: number): number {
    const { rows } = flat;
    for (let index = first; index < ids.length; index++) {
      const eid = ids[index];
      const at = cues[eid] >> PLAYBACK_BITS;
      const mode = cues[eid] & ((1 << PLAYBACK_BITS) - 1);
      if (mode !== playback[eid] || clip[eid] !== rows[at + CLIP]) return index;
      let now = time[eid] + speed[eid] * seconds;
      const length = rows[at + LENGTH];
      if (now >= length && mode !== Playback.Once) now -= length;
      if (!(now > SLACK && now + SLACK < length)) return index;
      const next = rows[at + SLICES + (((now + SLACK) * rows[at + SLICES_PER_SECOND]) | 0)];
      if (next === UNSURE) return index;
      time[eid] = now;
      frame[eid] = next;
    }
    return ids.length;
  }

  for (const store of [Flipbook, Billboard]) trackQuery(world, store).onRemove.push(drop);
  return { cue, drop, forgetChangedClips, glide };
}
