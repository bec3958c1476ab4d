import { vec3 } from 'gl-matrix';
import { type Part, UV, VERTEX, VERTEX_COLOR, type Wrap } from '../../../components/resources/model.ts';
import { clampTexel, filtered } from '../../pick/filter.ts';

/** A pane that is fainter than this can hardly be seen, and lets picks through. */
export const FAINTEST_PANE = 0.04;

const SAMPLES = 2048;
const LEAST_PANE_SHARE = 0.002;

/** At a point of a triangle. `corners` are where its vertices start. */
export function partAlphaAt(
  { vertices, texels, wrap, nearest }: Part,
  corners: number[],
  weights: number[],
): number {
  const { width, height, data } = texels;
  const mix = (field: number): number =>
    corners.reduce((sum, at, nth) => sum + vertices[at + field] * weights[nth], 0);
  const alphaOf = (column: number, row: number): number =>
    data[(wrapped(row, wrap[1], height) * width + wrapped(column, wrap[0], width)) * 4 + 3] / 255;
  const [x, y] = [mix(UV) * width, mix(UV + 1) * height];
  return (nearest ? alphaOf(Math.floor(x), Math.floor(y)) : filtered(x, y, alphaOf)) * mix(VERTEX_COLOR + 3);
}

function wrapped(texel: number, wrap: Wrap, side: number): number {
  if (wrap === 'clamp') return clampTexel(texel, side);
  const repeat = Math.floor(texel / side);
  const inside = texel - repeat * side;
  return wrap === 'mirror' && repeat & 1 ? side - 1 - inside : inside;
}

/** Whether some of a part is evenly see-through, as glass is. A leaf's alpha is partial only along its outline. */
export function hasPanes(part: Part): boolean {
  const { vertices, indices } = part;
  const perTriangle = Math.ceil((SAMPLES * 3) / indices.length);
  let [shown, panes, sample] = [0, 0, 0];
  for (let first = 0; first < indices.length; first += 3) {
    const corners = [0, 1, 2].map((nth) => indices[first + nth] * VERTEX);
    const [a, b, c] = corners.map((at) => vertices.subarray(at, at + 3));
    const area = vec3.length(vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a)));
    for (let nth = 0; nth < perTriangle; nth++) {
      const weights = spreadOverTriangle(++sample);
      const alpha = partAlphaAt(part, corners, weights);
      if (alpha < 0.01) continue;
      shown += area;
      const staysEvenToward = (corner: number): boolean => {
        const nudged = weights.map((weight, other) => weight * 0.95 + 0.05 * +(other === corner));
        return Math.abs(partAlphaAt(part, corners, nudged) - alpha) < 0.2 * Math.min(alpha, 1 - alpha);
      };
      if (alpha < 0.95 && [0, 1, 2].every(staysEvenToward)) panes += area;
    }
  }
  return panes > shown * LEAST_PANE_SHARE;
}

/** The corners' weights at the nth of a sequence of points that cover a triangle evenly. */
function spreadOverTriangle(nth: number): number[] {
  const [u, v] = [(nth * 0.7548777) % 1, (nth * 0.5698403) % 1];
  return [Math.min(u, v), Math.abs(u - v), 1 - Math.max(u, v)];
}
