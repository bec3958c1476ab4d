import type { World } from 'bitecs';
import { staggeredColumns } from './ecs/columns.ts';
import { registerStore } from './ecs/store.ts';
import { getResource, getState } from './ecs/world-state.ts';

interface FadeStore {
  from: Float32Array;
  to: Float32Array;
  /** Seconds for one way. */
  duration: Float32Array;
  /** Seconds since the start; negative while it waits. */
  elapsed: Float64Array;
  /** How many times it runs, turning round each time. May be Infinity. */
  legs: Float32Array;
  /** 1 removes the entity at the end. */
  remove: Uint8Array;
}

interface FadeStores {
  Fade: FadeStore;
  /** The tag that takes Fade's place when it has finished. */
  FadeFinished: object;
}

function createFadeStores(world: World): FadeStores {
  const column = staggeredColumns(getState(world).capacity);
  const Fade = {
    from: column(Float32Array, 1),
    to: column(Float32Array),
    duration: column(Float32Array, 1),
    elapsed: column(Float64Array),
    legs: column(Float32Array, 1),
    remove: column(Uint8Array),
  };
  return { Fade: registerStore(world, Fade), FadeFinished: {} };
}

export const getFadeStores = (world: World): FadeStores => getResource(world, createFadeStores);
