import { staggeredColumns } from './ecs/columns.ts';

/** The numbers are stored in saved worlds and never change. */
export const Playback = {
  Loop: 0,
  /** Stops on the last frame, or on the first if it runs backward. */
  Once: 1,
  /** There and back for ever, without showing the end frames twice. */
  PingPong: 2,
} as const;

export type Playback = (typeof Playback)[keyof typeof Playback];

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
  const column = staggeredColumns(capacity);
  return {
    clip: column(Uint32Array),
    time: column(Float64Array),
    speed: column(Float32Array, 1),
    playback: column(Uint8Array),
  };
}
