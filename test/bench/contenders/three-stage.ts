import * as THREE from 'three';
import { FOV_Y, type Image, NEAR, type Scene, SKY } from '../scenes/scene.ts';

export function createTexture({ data, width, height }: Image) {
  const texture = new THREE.DataTexture(data, width, height);
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.flipY = texture.needsUpdate = true;
  return texture;
}

/** A renderer that converts no colours and a root that updates no matrices. */
export function createThreeStage(canvas: HTMLCanvasElement, { shots, far }: Scene) {
  THREE.ColorManagement.enabled = false;
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: false });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.autoClear = false;
  renderer.setClearColor(new THREE.Color(...SKY));
  const root = new THREE.Scene();
  root.matrixWorldAutoUpdate = false;
  const fov = THREE.MathUtils.radToDeg(FOV_Y);
  const cameras = shots.map(
    ({ viewport }) => new THREE.PerspectiveCamera(fov, viewport.width / viewport.height, NEAR, far),
  );

  function render() {
    renderer.clear();
    shots.forEach(({ position, target, viewport: { x, y, width, height } }, index) => {
      cameras[index].position.fromArray(position);
      cameras[index].lookAt(target[0], target[1], target[2]);
      renderer.setViewport(x, y, width, height);
      renderer.render(root, cameras[index]);
    });
  }

  return { renderer, root, cameras, render };
}
