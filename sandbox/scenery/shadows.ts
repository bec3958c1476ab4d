import {
  createShadowSystem,
  getLighting,
  type Lighting,
  type ShadowPass,
  type ShadowSystem,
} from 'bitecs-billboards';
import type { Stage } from '../stage/stage.ts';

interface Shadows {
  /** For the game's own surfaces. */
  lighting: Lighting;
  /** Follows the switch and the distance. Returns whether `lighting` is a new one. */
  update: () => boolean;
  draw: () => void;
}

/** The sun's shadows, with a switch. Without a `distance` there is neither. */
export function createShadows(
  { world, regl, camera, gui, fine }: Stage,
  distance: (() => number) | undefined,
  drawCasters: (pass: ShadowPass) => void,
): Shadows {
  const settings = { isOn: true, distance: 0 };
  if (distance) gui.add(settings, 'isOn').name('Shadows');
  const size = fine ? 4096 : 1024;
  let ShadowSystem: ShadowSystem | undefined;

  const shadows: Shadows = {
    lighting: getLighting(world, { camera }),
    update() {
      const wanted = settings.isOn && distance ? distance() : 0;
      if (wanted === settings.distance) return false;
      settings.distance = wanted;
      ShadowSystem?.destroy();
      ShadowSystem = wanted
        ? createShadowSystem(world, regl, { size, distance: wanted, drawCasters, camera })
        : undefined;
      shadows.lighting = ShadowSystem ?? getLighting(world, { camera });
      return true;
    },
    draw: () => ShadowSystem?.(world),
  };
  return shadows;
}
