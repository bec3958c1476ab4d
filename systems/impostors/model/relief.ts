import { FLAT, isDeep } from '../../view/batch-key.ts';
import type { Quads } from '../../view/quads.ts';
import { CENTRE, PART_BITS, RECORD } from '../../view/record.ts';
import { RADIUS, SWING } from '../../view/static-records.ts';
import type { View } from '../../view/view.ts';
import { ballRadius } from './model-space.ts';
import { pixelsPerUnit } from './pose.ts';

/**
 * From the first of these diameters on screen to the second, a solid impostor's depth goes from its quad's to its
 * surface's. Writing depth costs a GPU its early depth test, which a far forest needs most.
 */
export const FLAT_PIXELS = 24;
export const DEEP_PIXELS = 32;

/** How far an impostor's depths may be off its model's surface, in radii. */
export const DEPTH_ERROR = 0.05;

/** Clip-space w at a quad's centre. */
function depthOf({ clipFromEye: clip }: View, { records }: Quads, index: number): number {
  const at = index * RECORD + CENTRE;
  return clip[3] * records[at] + clip[7] * records[at + 1] + clip[11] * records[at + 2] + clip[15];
}

/** From 0 for a quad that writes its own depth to 1 for its surface's, as `modelCorner` in model.vert.glsl has it. */
export function depthShareOf(view: View, quads: Quads, index: number): number {
  if (!isDeep(quads.batchKeys[index])) return 0;
  const pixels =
    (2 * ballRadius(quads, index) * pixelsPerUnit(view)) / Math.max(depthOf(view, quads, index), 0);
  return Math.min(Math.max((pixels - FLAT_PIXELS) / (DEEP_PIXELS - FLAT_PIXELS), 0), 1);
}

/** Moves the impostors and clusters that are too small to write any depth into batches whose shaders don't. */
export function markFlat(view: View): void {
  const { quads, clusters, wSlope } = view;
  const flatFrom = (2 * pixelsPerUnit(view)) / FLAT_PIXELS;
  for (let index = 0; quads.usedParts & PART_BITS.pose && index < quads.count; index++) {
    if (isDeep(quads.batchKeys[index]) && depthOf(view, quads, index) > flatFrom * ballRadius(quads, index))
      quads.batchKeys[index] |= FLAT;
  }
  for (let index = 0, at = 0; index < clusters.count; index++, at += RECORD) {
    if (!isDeep(clusters.batchKeys[index])) continue;
    const nearest = depthOf(view, clusters, index) - wSlope * clusters.records[at + RADIUS];
    if (nearest > flatFrom * clusters.records[at + SWING]) clusters.batchKeys[index] |= FLAT;
  }
}
