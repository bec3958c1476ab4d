import type { World } from 'bitecs';
import { getResource } from '../ecs/world-state.ts';
import { type Frame, type FrameId, type FrameTable, idsOf, type Shape } from './frames.ts';
import { createIdMap, getById, type IdMap, setById, setLookup } from './id-lookup.ts';
import { dropUnneeded, sweepInterval } from './spares.ts';

export type ClipId = number;

/** Lets ten ticks of 0.1 s reach a frame that starts at 1 s. */
export const SLACK = 1e-9;

/** One pass through a clip. */
export interface Timeline {
  frames: FrameId[];
  /** When each step ends. */
  ends: number[];
  length: number;
  /** Whether the steps are equally long. */
  isEven: boolean;
}

export interface StoredClip {
  id: ClipId;
  /** What its id would be by its frames' former ids. */
  formerId?: ClipId;
  key?: string;
  /** Whether `addClip` holds it. */
  added: boolean;
  /** Whether `addFlipbook` was given its content, and not its id. */
  inline: boolean;
  forward: Timeline;
  thereAndBack: Timeline;
}

export interface ClipTable {
  /** The one that was given longest ago comes first. */
  clips: Map<ClipId, StoredClip>;
  /** The same, by former ids too. */
  byId: IdMap<StoredClip>;
  /** Of the clips' frames. They outlast the frames, so that a billboard keeps its scale while those are away. */
  shapes: IdMap<Shape>;
  /** How many clips may be stored before the next `sweepClips`. */
  untilSweep: number;
  /** Counts the changes to clips that may be playing. */
  revision: number;
}

function createClipTable(): ClipTable {
  return {
    clips: new Map(),
    byId: createIdMap(),
    shapes: createIdMap(),
    untilSweep: sweepInterval(0),
    revision: 0,
  };
}

export const getClipTable = (world: World): ClipTable => getResource(world, createClipTable);

export function createTimeline(frames: FrameId[], durations: number[]): Timeline {
  let length = 0;
  const ends = durations.map((seconds) => (length += seconds));
  return { frames, ends, length, isEven: durations.every((seconds) => seconds === durations[0]) };
}

/** The first step that ends after `time`, or the last. */
export function stepAt({ ends }: Timeline, time: number): number {
  let high = ends.length - 1;
  let low = 0;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ends[middle] > time) high = middle;
    else low = middle + 1;
  }
  return low;
}

export const shapeOf = ({ width, height, pivot }: Shape): Shape => ({ width, height, pivot });

/** Takes the place of any clip with its id. */
export function storeClip(table: ClipTable, clip: StoredClip, frames: Frame[]): void {
  if (table.clips.delete(clip.id)) table.revision++;
  table.clips.set(clip.id, clip);
  setById(table.byId, idsOf(clip), clip);
  for (const frame of frames) {
    if (!getById(table.shapes, frame.id)) setById(table.shapes, [frame.id], shapeOf(frame));
  }
  table.untilSweep--;
}

export function deleteClip(table: ClipTable, clip: StoredClip): void {
  table.clips.delete(clip.id);
  for (const id of idsOf(clip)) setLookup(table.byId.places, id);
  table.revision++;
}

/** Drops the clips that are neither played nor held by `addClip` with all their frames there. */
export function sweepClips(table: ClipTable, { byId }: FrameTable, played: Set<ClipId>): void {
  const isHeld = ({ added, forward }: StoredClip): boolean =>
    added && forward.frames.every((id) => byId.has(id));
  dropUnneeded(table.clips, (clip) => isHeld(clip) || idsOf(clip).some((id) => played.has(id)));
  const oldShapes = table.shapes;
  table.byId = createIdMap();
  table.shapes = createIdMap();
  for (const clip of table.clips.values()) {
    setById(table.byId, idsOf(clip), clip);
    for (const id of clip.forward.frames) {
      if (!getById(table.shapes, id)) setById(table.shapes, [id], getById(oldShapes, id) as Shape);
    }
  }
  table.untilSweep = sweepInterval(table.clips.size);
  table.revision++;
}
