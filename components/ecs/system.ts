import type { World } from 'bitecs';
import { checkCurrent, getState, STATE } from './world-state.ts';

export type System = <W extends World>(world: W) => W;

/** Makes the check that a system starts each tick with: that its stores are those of the world that it is given. */
export function createWorldCheck(world: World): (given: World) => void {
  const state = getState(world);
  return (given) => {
    if (given !== world)
      throw new TypeError('This system was made for another world. Pass the world that it was made with.');
    if (!(STATE in world)) return;
    if (getState(world) !== state)
      throw new Error('This system was made before the last setupBillboards of its world. Make a new one.');
    checkCurrent(world);
  };
}
