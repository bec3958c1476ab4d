import { vec3 } from 'gl-matrix';
import type { Land } from './land.ts';

/** Nine floats a vertex: position, normal and colour. */
export interface Shape {
  vertices: ArrayLike<number>;
  indices: ArrayLike<number>;
}

const CELLS = 128;
const SIDE = CELLS + 1;
const REACH = 9000;

/** A grid around a spot, whose cells grow with their distance from it. A higher `focus` makes the nearest finer. */
export function shapeGround(land: Land, centreX: number, centreZ: number, focus: number): Shape {
  const lines = Array.from(
    { length: SIDE },
    (_, line) => (Math.sinh(((2 * line) / CELLS - 1) * focus) / Math.sinh(focus)) * REACH,
  );
  const heights = Float32Array.from({ length: SIDE * SIDE }, (_, at) =>
    land.heightAt(centreX + lines[at % SIDE], centreZ + lines[Math.floor(at / SIDE)]),
  );
  const vertices = new Float32Array(SIDE * SIDE * 9);
  const indices: number[] = [];
  const normal = vec3.create();

  for (let at = 0; at < heights.length; at++) {
    const [column, row] = [at % SIDE, Math.floor(at / SIDE)];
    const [x, z] = [centreX + lines[column], centreZ + lines[row]];
    vec3.set(normal, 0, 1, 0);
    if (column % CELLS && row % CELLS) {
      normal[0] = (heights[at - 1] - heights[at + 1]) / (lines[column + 1] - lines[column - 1]);
      normal[2] = (heights[at - SIDE] - heights[at + SIDE]) / (lines[row + 1] - lines[row - 1]);
    }
    vertices.set([x, heights[at], z], at * 9);
    vertices.set(normal, at * 9 + 3);
    vertices.set(land.colorAt(x, z, heights[at]), at * 9 + 6);
    if (column < CELLS && row < CELLS) indices.push(at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1);
  }
  return { vertices, indices };
}
