import { setWind } from 'bitecs-billboards';
import type { Stage } from '../stage/stage.ts';

/** How far a blade of grass leans in a wind of 1, as a share of its height. */
const LEAN = 0.3;

/** Adds a slider for the wind. The function returned lets it blow for a tick, and gives its strength. */
export function createWind({ world, gui, clock }: Stage): () => number {
  const wind = { strength: 1 };
  gui.add(wind, 'strength', 0, 3, 0.1).name('Wind');
  return () => {
    setWind(world, { strength: wind.strength * LEAN, time: clock.time });
    return wind.strength;
  };
}
