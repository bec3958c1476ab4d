import { vec3 } from 'gl-matrix';
import type { Bake } from '../../../components/resources/bake.ts';

type ViewGrid = Pick<Bake, 'grid' | 'sphere' | 'flattening'>;

/**
 * The direction toward the camera of a baked view. The views lie on an octahedron, or on its upper half,
 * unfolded into a square. `placeOnGrid` in baked.vert.glsl is the inverse.
 */
export function viewDirection({ grid, sphere, flattening = 1 }: ViewGrid, view: number): number[] {
  const u = ((view % grid) / (grid - 1)) * 2 - 1;
  const v = (Math.floor(view / grid) / (grid - 1)) * 2 - 1;
  const [x, z] = sphere ? [u, v] : [(u + v) / 2, (u - v) / 2];
  const y = 1 - Math.abs(x) - Math.abs(z);
  const fold = Math.max(-y, 0);
  return vec3.normalize([], [x - Math.sign(x) * fold, y * flattening, z - Math.sign(z) * fold]) as number[];
}

/** The three views that baked.vert.glsl blends for an eye toward `look`. Their weights add up to 1. */
export function viewsAround(
  { grid, sphere, flattening = 1 }: ViewGrid,
  look: vec3,
): { view: number; weight: number }[] {
  const height = (sphere ? Math.abs(look[1]) : Math.max(look[1], 0)) / flattening;
  const sum = Math.abs(look[0]) + Math.abs(look[2]) + height;
  const [x, z] = [look[0], look[2]].map((part) => part / Math.max(sum, 1e-6));
  const unfold = (own: number, other: number): number => (1 - Math.abs(other)) * (own < 0 ? -1 : 1);
  const place = !sphere ? [x + z, x - z] : look[1] >= 0 ? [x, z] : [unfold(x, z), unfold(z, x)];
  const onGrid = place.map((part) => Math.min(Math.max(part * 0.5 + 0.5, 0), 1) * (grid - 1));
  const [column, row] = onGrid.map((part) => Math.min(Math.floor(part), grid - 2));
  const [across, along] = [onGrid[0] - column, onGrid[1] - row];
  const first = row * grid + column;
  return [
    { view: first, weight: 1 - Math.max(across, along) },
    { view: first + (across > along ? 1 : grid), weight: Math.abs(across - along) },
    { view: first + grid + 1, weight: Math.min(across, along) },
  ];
}
