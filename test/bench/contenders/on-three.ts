import type { World } from 'bitecs';
import { addMaterial, setWind } from 'bitecs-billboards';
import { joinThree } from 'bitecs-billboards/three';
import * as THREE from 'three';
import type { Enter } from '../race.ts';
import { createGame } from './billboards.ts';
import { impostors } from './impostors.ts';
import { createSunnyStage } from './sunny-stage.ts';
import { createThreeStage } from './three-stage.ts';

export const billboardsOnThree: Enter = (canvas, scene) => {
  const { renderer, root, render } = createThreeStage(canvas, scene);
  renderer.outputColorSpace = THREE.SRGBColorSpace;
  const join = (world: World) => ({ regl: joinThree(world, { renderer, scene: root }).regl, render });
  return createGame(canvas, scene, { join }).drawFrame;
};

export const litImpostors: Enter = (canvas, scene) => {
  const { renderer, root, render, time } = createSunnyStage(canvas, scene);
  return impostors({
    leafy: false,
    asMeshes: false,
    join: (world) => ({
      regl: joinThree(world, { renderer, scene: root }).regl,
      render() {
        setWind(world, { direction: [1, 0, 0], strength: 0.1, time: time.value });
        render();
      },
    }),
    dress: (world, trees) => addMaterial(world, trees, { castShadow: true, receiveShadow: true, sway: 1 }),
  })(canvas, scene);
};
