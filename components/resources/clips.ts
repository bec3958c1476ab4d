import type { World } from 'bitecs';
import { grown } from '../ecs/grown.ts';
import { getResource } from '../ecs/world-state.ts';
import { areAlike, type Frame, type FrameId } from './frames.ts';
import { createIdLookup, type IdLookup } from './id-lookup.ts';

export type ClipId = number;

/** One pass through a clip. */
interface Timeline {
  frames: FrameId[];
  /** When each step ends. */
  ends: number[];
  length: number;
  /** How many slices are set aside for it. */
  room: number;
}

/** A timeline's row in `ClipTable.rows`. */
export const ROW = 4;
export const CLIP = 0;
export const LENGTH = 1;
export const SLICES_PER_SECOND = 2;
export const FIRST_SLICE = 3;

export interface ClipTable {
  /** From a clip's id to its first timeline. The ping-pong one follows it. */
  places: IdLookup;
  timelines: Timeline[];
  /** From a key, or else the text of a clip's content. */
  named: Map<string, { id: ClipId; content: string }>;
  /** The timelines again, flat, for the loop over every flipbook. */
  rows: Float64Array;
  /** The frame that fills each equal slice of a timeline, or 0 where it takes a closer look. */
  slices: Int32Array;
  sliceCount: number;
  /** Whether a key has been given other content since the last tick. */
  rewritten: boolean;
}

const SLICES_PER_UNEVEN_STEP = 32;
const MAX_UNEVEN_SLICES = 2 ** 14;

function createClipTable(): ClipTable {
  return {
    places: createIdLookup(),
    timelines: [],
    named: new Map(),
    rows: new Float64Array(ROW).fill(Number.NaN),
    slices: new Int32Array(0),
    sliceCount: 0,
    rewritten: false,
  };
}

export const getClipTable = (world: World): ClipTable => getResource(world, createClipTable);

/** The first step that ends after `time`, or the last. */
export function stepAt({ ends }: Timeline, time: number): number {
  let low = 0;
  for (let high = ends.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (ends[middle] > time) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function setTimeline(
  table: ClipTable,
  place: number,
  id: ClipId,
  frames: Frame[],
  durations: number[],
): void {
  let length = 0;
  const ends = durations.map((seconds) => (length += seconds));
  const isEven = durations.every((seconds) => seconds === durations[0]);
  const count = isEven ? frames.length : Math.min(frames.length * SLICES_PER_UNEVEN_STEP, MAX_UNEVEN_SLICES);
  const at = place * ROW;
  const oldRoom = table.timelines[place]?.room ?? 0;
  // One slice more, for what rounding carries past the end.
  const room = count < oldRoom ? oldRoom : Math.max(count + 1, oldRoom * 2);
  const timeline = { frames: frames.map((frame) => frame.id), ends, length, room };
  const first = room === oldRoom ? table.rows[at + FIRST_SLICE] : table.sliceCount;
  if (room !== oldRoom) table.sliceCount += room;
  table.timelines[place] = timeline;
  if (table.rows.length < at + ROW) table.rows = grown(table.rows, (at + ROW) * 2);
  if (table.slices.length < table.sliceCount) table.slices = grown(table.slices, table.sliceCount * 2);
  table.slices.fill(0, first, first + room);
  table.rows.set([id, length, count / length, first], at);

  // Frames that differ in size or pivot change more of the billboard than its frame.
  if (!frames.every((frame) => areAlike(frame, frames[0]))) return;
  for (let slice = 0; slice < count; slice++) {
    const step = isEven ? slice : stepAt(timeline, (slice * length) / count);
    if (isEven || ends[step] >= ((slice + 1) * length) / count) table.slices[first + slice] = frames[step].id;
  }
}
