import { addComponent, type EntityId, removeComponent, type World } from 'bitecs';
import { checkFlag, checkInteger, checkNumber, checkOptionNames } from './checks.ts';
import { staggeredColumns } from './columns.ts';
import { BILLBOARD, getRoster, touchIfStatic } from './roster.ts';
import { registerStore } from './store.ts';
import { checkEntity, getResource, getState, getStores } from './world-state.ts';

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

export interface FadeOptions {
  /** The opacity to reach: 1 fades in, 0 fades out. */
  to: number;
  /** Defaults to the billboard's opacity now. */
  from?: number;
  /** Seconds for one way. Defaults to 1. */
  duration?: number;
  /** Seconds to wait first. */
  delay?: number;
  /** Goes there and back: this many times, or for ever if true. */
  pingPong?: boolean | number;
  /** Removes the entity at the end, instead of tagging it. */
  remove?: boolean;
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

/** Starts a fade, in place of any that the entity had. */
export function addFade(world: World, eid: EntityId, options: FadeOptions): void {
  checkEntity(world, eid);
  checkOptionNames('addFade', options, ['to', 'from', 'duration', 'delay', 'pingPong', 'remove']);
  const { opacity } = getStores(world).Billboard;
  const {
    to,
    from = opacity[eid],
    duration = 1,
    delay = 0,
    pingPong = false,
    remove = false,
  } = options ?? {};
  checkNumber('to', to ?? null, 0, 1);
  checkNumber('from', options.from, 0, 1);
  checkNumber('duration', duration, 0);
  checkNumber('delay', delay, 0);
  if (typeof pingPong !== 'boolean') checkInteger('pingPong', pingPong, 0, 1e6);
  checkFlag('remove', remove);

  const { Fade, FadeFinished } = getFadeStores(world);
  Fade.from[eid] = from;
  Fade.to[eid] = to;
  Fade.duration[eid] = duration;
  Fade.elapsed[eid] = -delay;
  Fade.legs[eid] = pingPong === true ? Infinity : Number(pingPong) * 2 || 1;
  Fade.remove[eid] = +remove;
  if (getRoster(world).traits[eid] & BILLBOARD) opacity[eid] = from;
  touchIfStatic(getRoster(world), eid);
  removeComponent(world, eid, FadeFinished);
  addComponent(world, eid, Fade);
}
