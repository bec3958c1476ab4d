import type { World } from 'bitecs';
import { setSunlight } from 'bitecs-billboards/impostors';
import type { Stage } from '../stage/stage.ts';
import { type Daylight, daylight } from './daylight.ts';
import type { Scenery } from './scenery.ts';

function lightImpostors(world: World, { direction, color, ambient }: Daylight): void {
  setSunlight(world, { direction, color, ambient });
}

/** Sliders that move the sun over the scenery and the impostors together. */
export function addSunControls({ world, gui }: Stage, scenery: Scenery): void {
  const sun = { bearing: scenery.light.bearing, elevation: scenery.light.elevation };
  const folder = gui.addFolder('Sun').onChange(() => {
    scenery.light = daylight(sun.bearing, sun.elevation);
    lightImpostors(world, scenery.light);
  });
  folder.add(sun, 'bearing', -180, 180, 1).name('Bearing');
  folder.add(sun, 'elevation', 0, 90, 1).name('Elevation');
  lightImpostors(world, scenery.light);
}
