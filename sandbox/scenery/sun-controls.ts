import type { Stage } from '../stage/stage.ts';
import { daylight, NIGHTFALL } from './daylight.ts';
import type { Scenery } from './scenery.ts';

/** Degrees. Under a sun straight above, an upright image has hardly any shadow. */
const NOON = 60;
const DEGREES_PER_SECOND = 2;

/** Adds controls for the sun. The function returned lets it sink for a tick, once it has been told to set. */
export function createSunControls({ gui, clock }: Stage, scenery: Scenery): () => void {
  const { bearing, elevation } = scenery.light;
  const sun = { bearing, elevation, isSetting: false };
  const shine = (): void => scenery.setLight(daylight(sun.bearing, sun.elevation));

  function letSet(): void {
    sun.isSetting = true;
    if (sun.elevation <= 0) sun.elevation = elevation;
  }
  const folder = gui.addFolder('Sun').onChange(shine);
  folder.add({ letSet }, 'letSet').name('Let it set');
  folder.add(sun, 'bearing', -180, 180, 1).name('Bearing');
  const slider = folder.add(sun, 'elevation', NIGHTFALL, NOON, 1).name('Elevation').decimals(0);
  slider.onChange(() => {
    sun.isSetting = false;
  });

  return () => {
    if (!sun.isSetting) return;
    sun.elevation = Math.max(sun.elevation - clock.realDelta * DEGREES_PER_SECOND, NIGHTFALL);
    sun.isSetting = sun.elevation > NIGHTFALL;
    slider.updateDisplay();
    shine();
  };
}
