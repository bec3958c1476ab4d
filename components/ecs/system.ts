import type { World } from 'bitecs';
import { checkCurrent, STATE } from './world-state.ts';

export type System = <W extends World>(world: W) => W;

export function checkSameWorld(own: World, given: World): void {
  if (own !== given)
    throw new TypeError('This system was made for another world. Pass the world that it was made with.');
  if (STATE in own) checkCurrent(own);
}
