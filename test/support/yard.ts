import {
  createShadowSystem,
  getLighting,
  type Lighting,
  type ShadowOptions,
  type ShadowPass,
  setSunlight,
} from 'bitecs-billboards';
import { mat4, vec3 } from 'gl-matrix';
import { getView } from '../../systems/view/view.ts';
import { createGrove } from './grove.ts';

export const SLAB_VERT = `
  attribute vec3 point;
  uniform mat4 clipFromWorld;
  varying vec3 position;
  void main() { position = point; gl_Position = clipFromWorld * vec4(point, 1.0); }`;

/** Green, times the light on a level surface. */
export const slabFrag = ({ glsl }: Lighting) => `${glsl}
  varying vec3 position;
  void main() { gl_FragColor = vec4(vec3(0.0, 1.0, 0.0) * lightAt(position, vec3(0.0, 1.0, 0.0)), 1.0); }`;

/** A level square, as a triangle strip. */
export const slab = (half: number, y = 0) => [-half, y, -half, half, y, -half, -half, y, half, half, y, half];

export const sunAt = (elevation: number, heading = 0) => {
  const [up, round] = [elevation, heading].map((degrees) => (degrees * Math.PI) / 180);
  return [Math.cos(up) * Math.cos(round), Math.sin(up), Math.cos(up) * Math.sin(round)];
};

/** A game's own ground, under a white sun that stands 45° up toward +x, with no ambient light. */
export function createYard(
  shadows: ShadowOptions | null = {},
  options: Parameters<typeof createGrove>[0] = {},
) {
  const grove = createGrove({ pixels: 96, camera: { position: [0, 14, 14], target: [0, 0, 0] }, ...options });
  const { world, regl, canvas } = grove;
  setSunlight(world, { direction: sunAt(45), color: [1, 1, 1], ambient: [0, 0, 0] });
  const slabs = [slab(50)];
  const drawCasters = ({ view, projection }: ShadowPass) => drawSlabs(mat4.multiply([], projection, view));
  const ShadowSystem =
    shadows && createShadowSystem(world, regl, { size: 512, distance: 40, drawCasters, ...shadows });
  const lighting = ShadowSystem ?? getLighting(world);
  const points = regl.buffer(slab(1));
  const drawSlab = regl({
    vert: SLAB_VERT,
    frag: slabFrag(lighting),
    attributes: { point: points },
    uniforms: { ...lighting.uniforms, clipFromWorld: regl.prop<{ matrix: number[] }, 'matrix'>('matrix') },
    primitive: 'triangle strip',
    count: 4,
  });
  function drawSlabs(matrix: mat4) {
    for (const corners of slabs) {
      points(corners);
      drawSlab({ matrix });
    }
  }

  function clipFromWorld() {
    const { clipFromEye, eye } = getView(world);
    return mat4.translate([], clipFromEye, vec3.negate([], eye));
  }

  const drawGround = () => drawSlabs(clipFromWorld());

  function draw() {
    grove.BillboardSystem(world);
    ShadowSystem?.(world);
    grove.clear();
    drawGround();
    grove.RenderSystem(world);
    return grove.read();
  }

  /** Draws, and returns for each point the brightest channel of the pixel that it falls on, from 0 to 1. */
  function brightnessAt(...places: number[][]) {
    const bytes = draw();
    return places.map((point) => {
      const [x, y] = vec3.transformMat4([], point, clipFromWorld());
      const at =
        4 *
        (Math.floor((0.5 - y / 2) * canvas.height) * canvas.width + Math.floor((0.5 + x / 2) * canvas.width));
      return Math.max(...bytes.subarray(at, at + 3)) / 255;
    });
  }

  const inSun = (...places: number[][]) => brightnessAt(...places).map((brightness) => brightness > 0.1);
  return { ...grove, ShadowSystem: ShadowSystem!, slabs, drawGround, draw, brightnessAt, inSun };
}
