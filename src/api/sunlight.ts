import type { World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { checkDirection, checkNumbers, checkOptionNames } from '../../components/ecs/checks.ts';
import { getSunlight, type Sunlight } from '../../components/resources/sunlight.ts';

/** Lights the world's impostors, their meshes and its lit images. It changes only what it is given. */
export function setSunlight(world: World, options: Partial<Sunlight>): void {
  checkOptionNames('setSunlight', options, ['direction', 'color', 'ambient']);
  const { direction, color, ambient } = options;
  checkDirection('direction', direction);
  checkNumbers('color', color, 3);
  checkNumbers('ambient', ambient, 3);
  const sunlight = getSunlight(world);
  if (direction) sunlight.direction = vec3.normalize([], Array.from(direction));
  if (color) sunlight.color = Array.from(color);
  if (ambient) sunlight.ambient = Array.from(ambient);
}
