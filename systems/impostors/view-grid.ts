import { vec3 } from 'gl-matrix';
import { type BakeLayout, cellSize } from '../../components/impostor-bake.ts';

/**
 * The direction toward the camera of a baked view. The views lie on an octahedron, or on its upper half,
 * unfolded into a square. `placeOnGrid` in baked.vert.glsl is the inverse.
 */
export function viewDirection({ grid, sphere }: BakeLayout, view: number): number[] {
  const u = ((view % grid) / (grid - 1)) * 2 - 1;
  const v = (Math.floor(view / grid) / (grid - 1)) * 2 - 1;
  const [x, z] = sphere ? [u, v] : [(u + v) / 2, (u - v) / 2];
  const y = 1 - Math.abs(x) - Math.abs(z);
  const fold = Math.max(-y, 0);
  return vec3.normalize([], [x - Math.sign(x) * fold, y, z - Math.sign(z) * fold]) as number[];
}

/** Where a row of a view's cell starts in a bake's `color` and `surface`, in bytes. */
export function rowStart(layout: BakeLayout, view: number, row: number): number {
  const { grid, size } = layout;
  const pixels = cellSize(layout);
  return ((Math.floor(view / grid) * pixels + row) * size + (view % grid) * pixels) * 4;
}
