import type { World } from 'bitecs';
import {
  checkNumbers,
  checkOptionNames,
  checkPositive,
  checkString,
  show,
} from '../../components/ecs/checks.ts';
import {
  type ClipId,
  createTimeline,
  deleteClip,
  getClipTable,
  type StoredClip,
  storeClip,
} from '../../components/resources/clips.ts';
import { type Frame, type FrameId, getFrame } from '../../components/resources/frames.ts';
import { getById } from '../../components/resources/id-lookup.ts';
import { firstFreeId, hashText } from '../../components/resources/keyed-ids.ts';
import { getFlipbooks } from '../../systems/flipbook/flipbooks.ts';

export interface Clip {
  frames: ArrayLike<FrameId>;
  /** Seconds, one per frame. */
  durations?: ArrayLike<number>;
  /** Frames a second, for a clip without durations. Defaults to 12. */
  fps?: number;
}

export interface ClipOptions {
  /** Names the clip, so that its id outlives changes to its frames. Without one, the id follows from the content. */
  key?: string;
}

export function getClipFrames(world: World, clip: Clip): Frame[] {
  if (clip?.frames?.length > 0) return Array.from(clip.frames, (id) => getFrame(world, id));
  if (Array.isArray(clip) || ArrayBuffer.isView(clip))
    throw new TypeError('The clip is a bare array. Wrap it as { frames }.');
  throw new RangeError('The clip has no frames. Give { frames } with at least one frame id.');
}

export function getClip(world: World, id: ClipId): StoredClip {
  const clip = id === id >>> 0 ? getById(getClipTable(world).byId, id) : undefined;
  if (!clip) throw new RangeError(`Clip ${show(id)} is not in this world. Give an id from addClip.`);
  return clip;
}

/** Returns the id for `Flipbook.clip`. The same content gets the same id; a key that is in use gets the new content. */
export function addClip(world: World, clip: Clip, options: ClipOptions = {}): ClipId {
  checkOptionNames('addClip', options, ['key']);
  checkString('key', options.key);
  return takeClip(world, clip, 'added', options.key).id;
}

/** Undoes `addClip`. Flipbooks that play the id are hidden, until the clip is added again. */
export function removeClip(world: World, id: ClipId): void {
  const clip = getClip(world, id);
  clip.added = false;
  // Flipbooks that were given the same content themselves have the same id, and go on playing.
  if (!clip.inline) deleteClip(getClipTable(world), clip);
}

/** Checks a clip and stores it, for `addClip` or for `addFlipbook`. */
export function takeClip(world: World, clip: Clip, use: 'added' | 'inline', key?: string): StoredClip {
  const frames = getClipFrames(world, clip);
  checkOptionNames('A clip', clip, ['frames', 'durations', 'fps']);
  checkPositive('fps', clip.fps);
  checkNumbers('durations', clip.durations, frames.length);
  const durations = Array.from(clip.durations ?? frames.map(() => 1 / (clip.fps ?? 12)));
  durations.forEach((seconds, index) => checkPositive(`durations[${index}]`, seconds));

  const table = getClipTable(world);
  const ids = frames.map(({ id }) => id);
  const forward = createTimeline(ids, durations);
  const hashBy = (frameIds: FrameId[]): number =>
    hashText(key === undefined ? `${String(frameIds)} ${String(durations)}` : `key ${key}`);
  const hasContent = ({ forward: other }: StoredClip): boolean =>
    areEqual(other.frames, ids) && areEqual(other.ends, forward.ends);
  const id = firstFreeId(hashBy(ids), (taken) => {
    const other = table.clips.get(taken);
    if (!other || (other.key === key && (key !== undefined || hasContent(other)))) return false;
    // They would swap ids with the order of adding.
    if (use === 'added' && other.added)
      throw new RangeError('The clip would have the same id as another. Give it a key, or another key.');
    return true;
  });

  const known = table.clips.get(id);
  if (known && hasContent(known)) {
    known[use] = true;
    table.clips.delete(id);
    table.clips.set(id, known);
    return known;
  }
  getFlipbooks(world).sweepIfDue();
  const hasFormer = key === undefined && frames.some((frame) => frame.formerId);
  const stored = {
    id,
    formerId: hasFormer ? hashBy(frames.map((frame) => frame.formerId ?? frame.id)) : undefined,
    key,
    added: use === 'added',
    inline: use === 'inline',
    forward,
    thereAndBack: createTimeline(thereAndBack(ids), thereAndBack(durations)),
  };
  storeClip(table, stored, frames);
  return stored;
}

const areEqual = (a: number[], b: number[]): boolean =>
  a.length === b.length && a.every((value, index) => value === b[index]);

const thereAndBack = <Step>(steps: Step[]): Step[] => steps.concat(steps.slice(1, -1).reverse());
