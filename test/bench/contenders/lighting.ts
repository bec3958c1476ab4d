import { addLight, addMaterial, createShadowSystem, setWind } from 'bitecs-billboards';
import type { Enter } from '../race.ts';
import { createGame } from './billboards.ts';

/** Every billboard is lit, sways, casts and receives, under a map of 2048² that reaches 200 m. */
export const shadows: Enter = (canvas, scene) => {
  const { world, regl, ids, tick, draw } = createGame(canvas, scene);
  addMaterial(world, ids, { lit: true, sway: 1, castShadow: true, receiveShadow: true });
  const ShadowSystem = createShadowSystem(world, regl, { size: 2048, distance: 200 });
  let time = 0;
  return () => {
    setWind(world, { strength: 0.2, time: (time += 1 / 60) });
    tick();
    ShadowSystem(world);
    draw();
  };
};

export const pointLights: Enter = (canvas, scene) => {
  const { world, ids, drawFrame } = createGame(canvas, scene);
  addMaterial(world, ids, { lit: true });
  addLight(world, ids.subarray(0, 500), { range: 20 });
  return drawFrame;
};
