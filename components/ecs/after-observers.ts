import {
  type EntityId,
  observe,
  onRemove,
  registerComponent,
  registerQuery,
  removeQuery,
  type World,
} from 'bitecs';
import { getState, NEVER } from './world-state.ts';

/**
 * Call the result from an observer, during a `removeComponent`, and `finish` runs once the game's observers have had
 * their turn. The component must be new to the world.
 *
 * bitecs has no hook for this, so here alone we rely on how it works inside: it tells a component's queries one after
 * the other. We list the entity in an otherwise empty query, and move that to the end of the line.
 */
export function afterObservers(
  world: World,
  component: object,
  finish: (eid: EntityId) => void,
): (eid: EntityId) => void {
  const { cleanUps } = getState(world);
  const { queries } = registerComponent(world, component);
  const terms = [component, NEVER];
  const last = registerQuery(world, terms);
  cleanUps.add(
    observe(world, onRemove(...terms), (eid) => {
      last.remove(eid);
      last.toRemove.remove(eid);
      finish(eid);
    }),
  );
  // Until it is needed, bitecs should spend no time on it.
  removeQuery(world, terms);
  queries.delete(last);
  return (eid) => {
    last.add(eid);
    queries.delete(last);
    queries.add(last);
  };
}
