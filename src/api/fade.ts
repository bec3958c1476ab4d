import { addComponent, type EntityId, removeComponent, type World } from 'bitecs';
import { checkFlag, checkInteger, checkNumber, checkOptionNames } from '../../components/ecs/checks.ts';
import { BILLBOARD, getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { checkEntity, getStores } from '../../components/ecs/world-state.ts';
import { getFadeStores } from '../../components/fade.ts';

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
  if (getEntityFlags(world).flags[eid] & BILLBOARD) opacity[eid] = from;
  touchIfStatic(getEntityFlags(world), eid);
  removeComponent(world, eid, FadeFinished);
  addComponent(world, eid, Fade);
}
