import { CanvasTexture, PlaneGeometry, RepeatWrapping } from 'three';
import { Water } from 'three/addons/objects/Water.js';
import { paintPixels } from '../art/canvas.ts';
import { roughNoise } from '../art/numbers.ts';
import { EXTENT } from './ground.ts';

/** It renders the scene again for its reflection, at `pixels` each way. */
export function createLake(pixels: number): Water {
  const slope = (u: number, v: number): number => 0.35 + roughNoise(u * 16, v * 16, 2, 16) * 0.3;
  const ripples = new CanvasTexture(paintPixels(128, 128, (u, v) => [slope(u, v), slope(v, u), 1, 1]));
  ripples.wrapS = ripples.wrapT = RepeatWrapping;
  const lake = new Water(new PlaneGeometry(EXTENT * 2, EXTENT * 2, 16, 16), {
    textureWidth: pixels,
    textureHeight: pixels,
    waterNormals: ripples,
    waterColor: 0x1888c0,
    sunColor: 0x406888,
    distortionScale: 2.5,
    // Without it, a line of sky shows under the far shore.
    clipBias: 0.012,
    alpha: 0.92,
    fog: true,
  });
  lake.material.uniforms.size.value = 4;
  lake.rotation.x = -Math.PI / 2;
  // three.js sorts a transparent mesh by its centre, which says little about a lake.
  lake.renderOrder = -1;
  return lake;
}
