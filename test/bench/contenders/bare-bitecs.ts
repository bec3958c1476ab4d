import { addComponent, addEntity, createWorld, removeEntity } from 'bitecs';
import type { Enter } from '../race.ts';

/** The entities and components of a scene with no data behind them: bitecs's share of the time and memory. */
export const bareBitecs: Enter = (_canvas, scene) => {
  const world = createWorld();
  const [Transform, Billboard, BlendMode, Static] = [{}, {}, {}, {}];

  function spawn(slot: number) {
    const eid = addEntity(world);
    addComponent(world, eid, Transform);
    addComponent(world, eid, Billboard);
    addComponent(world, eid, BlendMode);
    if (scene.static && slot >= scene.moving) addComponent(world, eid, Static);
    return eid;
  }

  const ids = new Uint32Array(scene.count).map((_, slot) => spawn(slot));
  return () => {
    for (const slot of scene.replaced) removeEntity(world, ids[slot]);
    for (const slot of scene.replaced) ids[slot] = spawn(slot);
  };
};
