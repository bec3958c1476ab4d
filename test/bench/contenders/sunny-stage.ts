import * as THREE from 'three';
import type { Scene } from '../scenes/scene.ts';
import { createThreeStage } from './three-stage.ts';

/** Metres. */
const SHADOW_SIDE = 200;

/** A ground, and a sun whose shadows follow the camera. */
export function createSunnyStage(canvas: HTMLCanvasElement, scene: Scene) {
  const stage = createThreeStage(canvas, scene);
  const { renderer, root } = stage;
  renderer.shadowMap.enabled = true;
  renderer.outputColorSpace = THREE.SRGBColorSpace;
  const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 2.5), { castShadow: true });
  const half = SHADOW_SIDE / 2;
  Object.assign(sun.shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: 400 });
  sun.shadow.mapSize.set(2048, 2048);
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(scene.far, scene.far).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0x446633 }),
  );
  root.add(sun, new THREE.AmbientLight(0xffffff, 1), Object.assign(ground, { receiveShadow: true }));
  const time = { value: 0 };

  function render() {
    time.value += 1 / 60;
    sun.target.position.fromArray(scene.shots[0].position);
    sun.position.set(100, 140, 80).add(sun.target.position);
    for (const object of [sun, sun.target]) object.updateMatrixWorld();
    stage.render();
  }

  return { renderer, root, render, time };
}
