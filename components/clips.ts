import type { World } from 'bitecs';
import { checkNumbers, checkOptionNames, checkPositive, show } from './checks.ts';
import { type ClipId, getClipTable, type Timeline } from './flipbook.ts';
import { type Frame, type FrameId, getFrame } from './frames.ts';
import { lookUp, setLookup } from './id-lookup.ts';
import { firstFreeId, hashText } from './keyed-ids.ts';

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
  throw new RangeError('The clip has no frames. Give { frames } with at least one frame id.');
}

/** Returns the id for `Flipbook.clip`. The same content gets the same id; a key that is in use gets the new content. */
export function addClip(world: World, clip: Clip, options: ClipOptions = {}): ClipId {
  checkOptionNames('addClip', options, ['key']);
  const { key } = options;
  if (key !== undefined && typeof key !== 'string')
    throw new TypeError(`key is ${show(key)}. Give a string.`);
  const frames = getClipFrames(world, clip);
  checkOptionNames('A clip', clip, ['frames', 'durations', 'fps']);
  checkPositive('fps', clip.fps);
  checkNumbers('durations', clip.durations, frames.length);
  const durations = Array.from(clip.durations ?? frames.map(() => 1 / (clip.fps ?? 12)));
  durations.forEach((seconds, index) => checkPositive(`durations[${index}]`, seconds));

  const { places, timelines, ids } = getClipTable(world);
  const name = key === undefined ? `${frames.map(({ id }) => id).join()} ${durations.join()}` : `key ${key}`;
  const known = ids.get(name);
  if (known !== undefined && key === undefined) return known;
  const id = known ?? firstFreeId(hashText(name), { has: (taken) => lookUp(places.cells, taken) >= 0 });
  const place = known === undefined ? timelines.length : lookUp(places.cells, id);
  timelines[place] = createTimeline(frames, durations);
  timelines[place + 1] = createTimeline(thereAndBack(frames), thereAndBack(durations));
  setLookup(places, id, place);
  ids.set(name, id);
  return id;
}

const thereAndBack = <Step>(steps: Step[]): Step[] => steps.concat(steps.slice(1, -1).reverse());

export const areAlike = (a: Frame, b: Frame): boolean =>
  a.width === b.width && a.height === b.height && a.pivot[0] === b.pivot[0] && a.pivot[1] === b.pivot[1];

function createTimeline(frames: Frame[], durations: number[]): Timeline {
  let length = 0;
  const ends = Float64Array.from(durations, (seconds) => (length += seconds));
  // The last step catches whatever rounding carries past the end.
  ends[ends.length - 1] = Infinity;
  const count = frames.length * (durations.every((seconds) => seconds === durations[0]) ? 1 : 4);
  let step = 0;
  const slices = Int32Array.from({ length: count + 1 }, (_, slice) => {
    while (ends[step] <= ((slice + 1e-9) * length) / count) step++;
    return step;
  });
  return {
    frames: Uint32Array.from(frames, ({ id }) => id),
    ends,
    length,
    slices,
    slicesPerSecond: count / length,
    alikeBefore: Uint32Array.from(frames, (frame, index) => {
      const before = frames.at(index - 1) as Frame;
      return (areAlike(frame, before) ? before : frame).id;
    }),
  };
}
