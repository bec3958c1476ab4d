/** Below this coverage, a texel's 8 bits say too little about its depth. */
const LEAST_COVERAGE = 12;
const MIDDLE = 128;

/** One captured tile, RGBA, with everything multiplied by coverage. */
export interface Tile {
  color: Uint8Array;
  surface: Uint8Array;
}

function depthAt({ color, surface }: Tile, texel: number): number | undefined {
  const coverage = color[texel * 4 + 3];
  if (coverage < LEAST_COVERAGE) return undefined;
  return Math.min(Math.round((surface[texel * 4 + 3] * 255) / coverage), 255);
}

/**
 * Takes coverage out of the depth of `front`, and returns the model's thickness at each texel. `back` is the same
 * view from behind. Both go on past the silhouette, so that a ray beside the model still finds its way to it.
 */
export function fillDepth(front: Tile, back: Tile, pixels: number): Uint8Array {
  const depths = new Uint8Array(pixels * pixels).fill(MIDDLE);
  const thickness = new Uint8Array(pixels * pixels);
  const known: number[] = [];
  for (let texel = 0; texel < depths.length; texel++) {
    const depth = depthAt(front, texel);
    if (depth === undefined) continue;
    const fromBehind = depthAt(back, texel + pixels - 1 - 2 * (texel % pixels)) ?? 255;
    depths[texel] = depth;
    thickness[texel] = Math.max(255 - fromBehind - depth, 0);
    known.push(texel);
  }
  for (const values of [depths, thickness]) fillOutward(values, known, pixels);
  depths.forEach((depth, texel) => (front.surface[texel * 4 + 3] = depth));
  return thickness;
}

/** Ring by ring from the known texels, gives each other one the mean of its inner neighbours. */
function fillOutward(values: Uint8Array, known: number[], pixels: number): void {
  const rings = new Int32Array(values.length).fill(-1);
  const queue = [...known];
  for (const texel of known) rings[texel] = 0;
  for (const texel of queue) {
    const x = texel % pixels;
    const y = (texel - x) / pixels;
    let sum = 0;
    let inner = 0;
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, pixels - 1); row++) {
      for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, pixels - 1); column++) {
        const neighbour = row * pixels + column;
        if (rings[neighbour] < 0) {
          rings[neighbour] = rings[texel] + 1;
          queue.push(neighbour);
        } else if (rings[neighbour] < rings[texel]) {
          sum += values[neighbour];
          inner++;
        }
      }
    }
    if (inner > 0) values[texel] = Math.round(sum / inner);
  }
}
