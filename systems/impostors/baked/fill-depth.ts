/** Below this coverage, a texel's 8 bits say too little about its depth. */
const LEAST_COVERAGE = 12;
const MIDDLE = 128;

/**
 * Takes coverage out of the depth of one captured tile, and carries the depth on past the silhouette, ring by
 * ring. A ray that starts beside the model then still finds its way to the surface.
 */
export function fillDepth(color: Uint8Array, surface: Uint8Array, pixels: number): void {
  const count = pixels * pixels;
  const rings = new Int32Array(count).fill(-1);
  const queue = new Int32Array(count);
  let queued = 0;
  for (let texel = 0; texel < count; texel++) {
    const at = texel * 4 + 3;
    const known = color[at] >= LEAST_COVERAGE;
    surface[at] = known ? Math.min(Math.round((surface[at] * 255) / color[at]), 255) : MIDDLE;
    if (!known) continue;
    rings[texel] = 0;
    queue[queued++] = texel;
  }

  for (let next = 0; next < queued; next++) {
    const texel = queue[next];
    const x = texel % pixels;
    const y = (texel - x) / pixels;
    let sum = 0;
    let inner = 0;
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, pixels - 1); row++) {
      for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, pixels - 1); column++) {
        const neighbour = row * pixels + column;
        if (rings[neighbour] < 0) {
          rings[neighbour] = rings[texel] + 1;
          queue[queued++] = neighbour;
        } else if (rings[neighbour] < rings[texel]) {
          sum += surface[neighbour * 4 + 3];
          inner++;
        }
      }
    }
    if (inner > 0) surface[texel * 4 + 3] = Math.round(sum / inner);
  }
}
