import type { World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { checkDirection, checkNumber, checkOptionNames } from '../../components/ecs/checks.ts';
import { getWind, type Wind } from '../../components/resources/wind.ts';

/** Bends the billboards whose material has a `sway`. It changes only what it is given. */
export function setWind(world: World, options: Partial<Wind>): void {
  checkOptionNames('setWind', options, ['direction', 'strength', 'time']);
  const wind = getWind(world);
  const { direction, strength = wind.strength, time = wind.time } = options;
  checkDirection('direction', direction);
  checkNumber('strength', strength, 0);
  checkNumber('time', time);
  if (direction) wind.direction = vec3.normalize([], Array.from(direction));
  Object.assign(wind, { strength, time });
}
