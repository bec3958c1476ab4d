import * as THREE from 'three';
import type { Enter } from '../race.ts';
import { createPointer } from '../scenes/pointer.ts';
import { HEIGHT, WIDTH } from '../scenes/scene.ts';
import { createThreeStage } from './three-stage.ts';

/** One ray through a flat list of Sprites whose matrices are up to date. It ignores their transparency. */
export const threeRaycaster: Enter = (canvas, scene) => {
  const { cameras, render } = createThreeStage(canvas, scene);
  scene.advance(0);
  render();
  const material = new THREE.SpriteMaterial();
  const sprites = Array.from(scene.sizes, (size, slot) => {
    const sprite = new THREE.Sprite(material);
    sprite.position.fromArray(scene.positions, slot * 3);
    sprite.scale.setScalar(size);
    sprite.updateMatrixWorld();
    return sprite;
  });
  const raycaster = new THREE.Raycaster();
  const place = new THREE.Vector2();
  return createPointer((x, y) => {
    raycaster.setFromCamera(place.set((2 * x) / WIDTH - 1, 1 - (2 * y) / HEIGHT), cameras[0]);
    return raycaster.intersectObjects(sprites, false).length > 0;
  });
};
