import { addSpecies, type Model } from 'bitecs-billboards/impostors';
import * as THREE from 'three';
import { onTestFinished } from 'vitest';
import { createGrove, type Kind } from './grove.ts';

export const PIXELS = 64;
const BACKGROUND = [0, 0, 1];

/** The same view for both: 4 units high, from `eye` toward the origin, on blue. */
export function createStudio(eye = [0, 0, 10]) {
  const grove = createGrove({
    pixels: PIXELS,
    background: BACKGROUND,
    camera: { position: eye, target: [0, 0, 0], orthoHeight: 4 },
  });
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(PIXELS, PIXELS);
  renderer.setClearColor(new THREE.Color().fromArray(BACKGROUND));
  onTestFinished(() => {
    renderer.dispose();
    renderer.forceContextLoss();
  });

  /** RGBA bytes, top row first. */
  function byThree(object: THREE.Object3D) {
    const camera = new THREE.OrthographicCamera(-2, 2, 2, -2, 0.1, 100);
    camera.position.fromArray(eye);
    camera.lookAt(0, 0, 0);
    renderer.render(object, camera);
    const copy = new OffscreenCanvas(PIXELS, PIXELS).getContext('2d')!;
    copy.drawImage(renderer.domElement, 0, 0);
    return new Uint8Array(copy.getImageData(0, 0, PIXELS, PIXELS).data);
  }

  const bake = (model: Model) => grove.bake(model, { grid: 3, size: 256 });

  /** Each call replaces the model before. */
  let planted: number | undefined;
  async function byUs(model: Model, kind: Kind = 'mesh', scale = [1, 1, 1]) {
    if (planted !== undefined) grove.Billboard.layers[planted] = 0;
    const key = `after ${planted}`;
    const species =
      kind === 'baked'
        ? addSpecies(grove.world, { key, bake: await bake(model) })
        : await grove.species(kind, model, { key });
    planted = grove.plant({ species, scale });
    return grove.draw();
  }

  return { ...grove, bake, byThree, byUs };
}

/** The mean colour, from 0 to 1, of a square about a point of the view. */
export function colorAround(bytes: Uint8Array, x: number, y: number, side = 0.75) {
  const [left, top, pixels] = [x - side / 2 + 2, 2 - y - side / 2, side].map((length) =>
    Math.round((length * PIXELS) / 4),
  );
  const sums = [0, 0, 0];
  for (let row = top; row < top + pixels; row++)
    for (let column = left; column < left + pixels; column++)
      for (const channel of [0, 1, 2]) sums[channel] += bytes[(row * PIXELS + column) * 4 + channel];
  return sums.map((sum) => sum / pixels ** 2 / 255);
}
