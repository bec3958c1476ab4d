import type { World } from 'bitecs';
import { checkNumbers, checkOptionNames, checkPositive, checkString } from '../../components/ecs/checks.ts';
import { type ClipId, getClipTable, setTimeline } from '../../components/resources/clips.ts';
import { type Frame, type FrameId, getFrame } from '../../components/resources/frames.ts';
import { lookUp, setLookup } from '../../components/resources/id-lookup.ts';
import { firstFreeId, hashText } from '../../components/resources/keyed-ids.ts';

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

/** Returns the id for `Flipbook.clip`. The same content gets the same id; a key that is in use gets the new content. */
export function addClip(world: World, clip: Clip, options: ClipOptions = {}): ClipId {
  checkOptionNames('addClip', options, ['key']);
  const { key } = options;
  checkString('key', key);
  const frames = getClipFrames(world, clip);
  checkOptionNames('A clip', clip, ['frames', 'durations', 'fps']);
  checkPositive('fps', clip.fps);
  checkNumbers('durations', clip.durations, frames.length);
  const durations = Array.from(clip.durations ?? frames.map(() => 1 / (clip.fps ?? 12)));
  durations.forEach((seconds, index) => checkPositive(`durations[${index}]`, seconds));

  const table = getClipTable(world);
  const { places, named } = table;
  const content = `${frames.map(({ id }) => id).join()} ${durations.join()}`;
  const name = key === undefined ? content : `key ${key}`;
  const known = named.get(name);
  if (known?.content === content) return known.id;
  const id = known?.id ?? firstFreeId(hashText(name), (taken) => lookUp(places.cells, taken) >= 0);
  const place = known ? lookUp(places.cells, id) : table.timelines.length;
  if (known) table.rewritten = true;
  setLookup(places, id, place);
  setTimeline(table, place, id, frames, durations);
  setTimeline(table, place + 1, id, thereAndBack(frames), thereAndBack(durations));
  named.set(name, { id, content });
  return id;
}

const thereAndBack = <Step>(steps: Step[]): Step[] => steps.concat(steps.slice(1, -1).reverse());
