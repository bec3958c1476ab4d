import { vec3 } from 'gl-matrix';
import { type Color, createRandom, TURN } from '../art/numbers.ts';
import type { Shape } from '../scenery/ground.ts';

const BARK: Color = [0.42, 0.28, 0.18];
const CHARRED: Color = [0.16, 0.1, 0.08];
const CANVAS: Color = [0.8, 0.62, 0.36];

/** Stones, logs and a tent, shaded flat. */
export function shapeCamp(): Shape {
  const vertices: number[] = [];
  const random = createRandom(5);

  /** Counter-clockwise from outside. */
  function addFace(corners: vec3[], color: Color): void {
    for (let corner = 2; corner < corners.length; corner++) {
      const [a, b, c] = [corners[0], corners[corner - 1], corners[corner]];
      const normal = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
      // Below a height of 0, the surface shader sees water.
      for (const [x, y, z] of [a, b, c]) vertices.push(x, Math.max(y, 0), z, ...normal, ...color);
    }
  }

  /** A rough solid around the line between two points, with a ring for each radius. */
  function addSpindle(from: vec3, to: vec3, radii: number[], color: Color, roughness: number): void {
    const sides = 7;
    const along = vec3.normalize([], vec3.subtract([], to, from));
    const right = vec3.normalize([], vec3.cross([], along, [0.1, 0.3, 1]));
    const up = vec3.cross([], along, right);
    const rings = radii.map((radius, ring) =>
      Array.from({ length: sides }, (_, side) => {
        const out = radius * random(1 - roughness, 1 + roughness);
        const point = vec3.lerp([], from, to, ring / (radii.length - 1));
        vec3.scaleAndAdd(point, point, right, Math.cos((side / sides) * TURN) * out);
        return vec3.scaleAndAdd(point, point, up, Math.sin((side / sides) * TURN) * out);
      }),
    );
    rings.slice(1).forEach((ring, before) => {
      for (let side = 0; side < sides; side++) {
        const next = (side + 1) % sides;
        addFace([rings[before][side], rings[before][next], ring[next], ring[side]], color);
      }
    });
    addFace(rings[0].toReversed(), color);
    addFace(rings[rings.length - 1], color);
  }

  const around = (turns: number, out: number, y: number): vec3 => [
    Math.sin(turns * TURN) * out,
    y,
    Math.cos(turns * TURN) * out,
  ];
  for (let stone = 0; stone < 13; stone++) {
    const [size, grey] = [random(0.15, 0.22), random(0.34, 0.46)];
    const radii = [size, size * 1.1, size * 0.6];
    addSpindle(
      around(stone / 13, 0.9, 0),
      around(stone / 13, 0.9, size * 1.1),
      radii,
      [grey, grey, grey * 1.1],
      0.18,
    );
  }
  for (let log = 0; log < 6; log++) {
    addSpindle(
      around(log / 6, 0.62, 0.04),
      around(log / 6 + 0.2, 0.1, 0.6),
      [0.075, 0.07, 0.05],
      CHARRED,
      0.12,
    );
  }
  for (const turns of [0.3, 0.68]) {
    addSpindle(
      around(turns - 0.065, 2.9, 0.2),
      around(turns + 0.065, 2.9, 0.2),
      [0.24, 0.23, 0.24, 0.22],
      BARK,
      0.08,
    );
  }

  const tent = (across: number, y: number, back: number): vec3 =>
    vec3.rotateY([], [across, y, -4.6 - back], [0, 0, 0], 0.42);
  addFace([tent(-1.4, 0, 0), tent(-0.5, 0, -0.05), tent(0, 1.9, 0)], CANVAS);
  addFace([tent(0.5, 0, -0.05), tent(1.4, 0, 0), tent(0, 1.9, 0)], CANVAS);
  addFace([tent(-0.6, 0, 0.1), tent(0.6, 0, 0.1), tent(0, 1.8, 0.1)], CHARRED);
  addFace([tent(1.4, 0, 0), tent(1.4, 0, 2.6), tent(0, 1.9, 2.6), tent(0, 1.9, 0)], CANVAS);
  addFace([tent(-1.4, 0, 2.6), tent(-1.4, 0, 0), tent(0, 1.9, 0), tent(0, 1.9, 2.6)], CANVAS);
  addFace([tent(1.4, 0, 2.6), tent(-1.4, 0, 2.6), tent(0, 1.9, 2.6)], CANVAS);
  addSpindle(tent(0, 0, -0.08), tent(0, 2.15, -0.08), [0.035, 0.03], BARK, 0);
  return { vertices, indices: Array.from({ length: vertices.length / 9 }, (_, index) => index) };
}
