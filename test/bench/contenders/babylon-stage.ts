import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene as BabylonScene } from '@babylonjs/core/scene.js';
import { FOV_Y, NEAR, type Scene, SKY } from '../scenes/scene.ts';

export function createBabylonStage(canvas: HTMLCanvasElement, { shots: [shot], images, far }: Scene) {
  const engine = new Engine(canvas, false);
  const root = new BabylonScene(engine);
  root.useRightHandedSystem = root.skipPointerMovePicking = root.skipFrustumClipping = true;
  root.clearColor = new Color4(...SKY, 1);
  const camera = new TargetCamera('camera', new Vector3(), root);
  Object.assign(camera, { fov: FOV_Y, minZ: NEAR, maxZ: far });
  const target = new Vector3();
  const { data, width, height } = images.kinds[0];

  return {
    root,
    createTexture: (invertY: boolean) =>
      RawTexture.CreateRGBATexture(data, width, height, root, true, invertY),
    aim: () => {
      camera.position.fromArray(shot.position);
      camera.setTarget(target.fromArray(shot.target));
      camera.getViewMatrix();
    },
    render: () => {
      engine.beginFrame();
      root.render();
      engine.endFrame();
    },
  };
}

export function writePositions(objects: { position: Vector3 }[], positions: Float32Array, count: number) {
  for (let slot = 0; slot < count; slot++) objects[slot].position.fromArray(positions, slot * 3);
}
