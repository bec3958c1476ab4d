import { removeComponent, type World } from 'bitecs';
import { checkFlag, checkInteger, checkNumber } from '../../components/ecs/checks.ts';
import { forEachSurvivor } from '../../components/ecs/entity-ids.ts';
import { getFadeStores } from '../../components/fade.ts';
import { getStores } from '../../components/stores.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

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
export function addFade(world: World, entities: Entities, options: FadeOptions): void {
  const ids = checkAddCall('addFade', world, entities, options, [
    'to',
    'from',
    'duration',
    'delay',
    'pingPong',
    'remove',
  ]);
  const { to, from, duration = 1, delay = 0, pingPong = false, remove = false } = options ?? {};
  checkNumber('to', to ?? null, 0, 1);
  checkNumber('from', from, 0, 1);
  checkNumber('duration', duration, 0);
  checkNumber('delay', delay, 0);
  if (typeof pingPong !== 'boolean') checkInteger('pingPong', pingPong, 0, 1e6);
  checkFlag('remove', remove);

  const { Fade, FadeFinished } = getFadeStores(world);
  const { opacity } = getStores(world).Billboard;
  const legs = pingPong === true ? Infinity : Number(pingPong) * 2 || 1;
  forEachSurvivor(world, ids, (eid) => {
    opacity[eid] = from ?? opacity[eid];
    removeComponent(world, eid, FadeFinished);
    writeComponent(world, eid, Fade, { from: opacity[eid], to, duration, elapsed: -delay, legs, remove });
  });
}
