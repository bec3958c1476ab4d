import { filledColumn } from './columns.ts';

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
