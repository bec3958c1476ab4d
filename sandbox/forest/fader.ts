import { type EntityId, hasComponent } from 'bitecs';
import { addFade, type FadeOptions, getFadeStores } from 'bitecs-billboards';
import type { Rig } from '../stage/rig.ts';
import type { Stage } from '../stage/stage.ts';

export const FADES = {
  'Fade in': { to: 1 },
  'Fade out': { to: 0 },
  'Fade to half': { to: 0.5 },
  'Back and forth': { from: 1, to: 0, pingPong: true },
} satisfies Record<string, FadeOptions>;

/** Metres. A fading tree costs as much as a moving one, so the wave doesn't run through a million. */
const REACH = 600;
const METRES_PER_SECOND = 300;

/** Sends a fade through the trees, as a wave from the camera's spot. */
export function fadeTrees({ world, stores }: Stage, rig: Rig, trees: EntityId[], fade: FadeOptions): void {
  const { Transform, Billboard } = stores;
  const { Fade } = getFadeStores(world);
  for (const tree of trees) {
    const distance = Math.hypot(Transform.x[tree] - rig.x, Transform.z[tree] - rig.z);
    if (distance < REACH) addFade(world, tree, { ...fade, delay: distance / METRES_PER_SECOND });
    else if (Billboard.opacity[tree] < 1 || hasComponent(world, tree, Fade)) addFade(world, tree, { to: 1 });
  }
}
