import type { World } from 'bitecs';
import { filledColumn } from './store.ts';
import { createIdLookup, type IdLookup } from './id-lookup.ts';
import { getResource } from './world-state.ts';

/** The numbers are stored in saved worlds and never change. */
export const Playback = {
  Loop: 0,
  /** Stops on the last frame, or on the first if it runs backward. */
  Once: 1,
  /** There and back for ever, without showing the end frames twice. */
  PingPong: 2,
} as const;

export type Playback = (typeof Playback)[keyof typeof Playback];
export type ClipId = number;

export interface FlipbookStore {
  /** An id from `addClip`. */
  clip: Uint32Array;
  /** Seconds into the clip. */
  time: Float64Array;
  /** 0 pauses, and a negative speed plays backward. */
  speed: Float32Array;
  playback: Uint8Array;
}

export function createFlipbookStore(capacity: number): FlipbookStore {
  return {
    clip: new Uint32Array(capacity),
    time: new Float64Array(capacity),
    speed: filledColumn(capacity, 1),
    playback: new Uint8Array(capacity),
  };
}

/** One pass through a clip, laid out for finding the frame at a time. */
export interface Timeline {
  frames: Uint32Array;
  /** When each step ends. */
  ends: Float64Array;
  length: number;
  /** Equal slices of time, each with the step that it starts in. */
  slices: Int32Array;
  slicesPerSecond: number;
  /** By step: the frame before it if the two have the same size and pivot, else the step's own. */
  alikeBefore: Uint32Array;
}

export interface ClipTable {
  /** From a clip's id to its first timeline. The ping-pong one follows it. */
  places: IdLookup;
  timelines: Timeline[];
  /** From a key, or else the text of a clip's content. */
  ids: Map<string, ClipId>;
}

const createClipTable = (): ClipTable => ({ places: createIdLookup(), timelines: [], ids: new Map() });

export const getClipTable = (world: World): ClipTable => getResource(world, createClipTable);
