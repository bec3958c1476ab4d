import type { World } from 'bitecs';
import { addCamera, type CameraOptions, getStores, type RenderOptions } from 'bitecs-billboards';
import { joinThree } from 'bitecs-billboards/three';
import * as THREE from 'three';
import { getCameraInputs, getPixelRatio } from '../../components/resources/camera-inputs.ts';
import { readCamera } from '../../systems/billboard/read-camera.ts';
import { createView } from '../../systems/view/view.ts';

function toThreeFog({ color, near, far, density }: NonNullable<RenderOptions['fog']>) {
  const haze = new THREE.Color().setRGB(color[0], color[1], color[2], THREE.SRGBColorSpace);
  return density === undefined ? new THREE.Fog(haze, near, far) : new THREE.FogExp2(haze, density);
}

/** Has three.js draw a stage. Tests go on aiming the camera entity, and three.js's camera copies it. */
export function joinStage(
  world: World,
  canvas: HTMLCanvasElement,
  attributes: WebGLContextAttributes,
  aim: CameraOptions,
) {
  const renderer = new THREE.WebGLRenderer({ canvas, context: canvas.getContext('webgl2', attributes)! });
  renderer.autoClear = false;
  const scene = new THREE.Scene();
  const joined = joinThree(world, { renderer, scene });
  const { camera, regl, statistics } = joined;
  addCamera(world, camera, aim);
  const copy = Object.assign(new THREE.Camera(), { matrixWorldAutoUpdate: false });

  let pixelRatio = 1;
  // Setting it would resize the canvas, which the stage owns.
  renderer.getPixelRatio = () => pixelRatio;

  function copyCamera() {
    const view = createView(camera);
    readCamera(world, view);
    const [up, back] = [view.up, view.back].map((axis) => new THREE.Vector3().fromArray(axis));
    copy.matrixWorld
      .makeBasis(up.clone().cross(back), up, back)
      .setPosition(view.eye[0], view.eye[1], view.eye[2]);
    copy.matrixWorldInverse.copy(copy.matrixWorld).invert();
    copy.projectionMatrix.fromArray(view.projection);
    copy.layers.mask = getStores(world).Camera.layers[camera];
    pixelRatio = getPixelRatio(world, camera);
    const { x, y, width, height } = view.viewport;
    renderer.setViewport(x, y, width, height);
  }

  function RenderSystem<W extends World>(given: W, { fog, pass, ...others }: RenderOptions = {}) {
    if (Object.values(others).some((value) => value !== undefined && value !== camera))
      throw new Error(`three.js's stage takes no ${Object.keys(others).join(' or ')}.`);
    scene.fog = fog ? toThreeFog(fog) : null;
    joined.solid.visible = pass !== 'blended';
    joined.blended.visible = pass !== 'solid';
    const inputs = getCameraInputs(world).get(camera)!;
    copyCamera();
    renderer.render(scene, copy);
    getCameraInputs(world).set(camera, inputs);
    return given;
  }

  return {
    regl,
    camera,
    RenderSystem: Object.assign(RenderSystem, { statistics, destroy: () => joined.destroy() }),
    release: () => {
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}
