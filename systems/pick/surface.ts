import type { World } from 'bitecs';
import { ATLAS_BANKS } from '../../components/atlas-space.ts';
import { Blend } from '../../components/blend-mode.ts';
import type { Frame } from '../../components/frames.ts';
import { SAME_AS_TICKED } from '../../components/roster.ts';
import { getScene, type Scene } from '../billboard/place.ts';
import { BANK_SHIFT, FRAME, OPACITY, type Quads, RECORD, STYLE } from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';
import { getCoverages } from './coverage.ts';

const WHOLE_QUAD = [0, 0, 1, 1];
/** As in shaders/dither.glsl, so that a texel right at the cutoff is picked just as it is drawn. */
export const CUTOFF_SLACK = 0.9995;

/** The part of a quad that can be picked, as left, bottom, width and height, or nothing if none can. */
export function pickablePart(
  quads: Quads,
  index: number,
  layers: number,
  scene: Scene,
): number[] | undefined {
  const eid = quads.ids[index];
  // The entity may have been removed since the tick.
  if (!(scene.traits[eid] & SAME_AS_TICKED) || !(scene.stores.Billboard.layers[eid] & layers))
    return undefined;
  if (!(quads.records[index * RECORD + OPACITY] > 0)) return undefined;
  if (quads.groups[index] >> BANK_SHIFT >= ATLAS_BANKS) return WHOLE_QUAD;
  return scene.frames.bySlot[quads.records[index * RECORD + FRAME]]?.trim;
}

/** Returns the test of whether a quad stops a pick at (u, v). */
export function createSurfaceTest(
  world: World,
  view: View,
  layers: number,
  minAlpha: number,
): (quads: Quads, index: number, u: number, v: number) => boolean {
  const scene = getScene(world);
  const coverages = getCoverages(world);
  return (quads, index, u, v) => {
    const part = pickablePart(quads, index, layers, scene);
    if (!part) return false;
    const across = (u - part[0]) / part[2];
    const up = (v - part[1]) / part[3];
    if (!(across >= 0 && across <= 1 && up >= 0 && up <= 1)) return false;

    const style = quads.records[index * RECORD + STYLE];
    const mode = style & 15;
    const bank = quads.groups[index] >> BANK_SHIFT;
    const frame = bank < ATLAS_BANKS && scene.frames.bySlot[quads.records[index * RECORD + FRAME]];
    const alpha = frame
      ? alphaAt(frame, across, 1 - up)
      : (coverages.get(bank)?.(quads, index, u, v, view) ?? 1);
    // An opaque image shows its clear texels too.
    if (mode === Blend.Opaque) return !!frame || alpha >= 0.5;
    return mode === Blend.Cutout ? alpha > 0 && alpha >= (style % 1) * 2 * CUTOFF_SLACK : alpha >= minAlpha;
  };
}

/** Filtered as the GPU filters the finest level. */
function alphaAt({ texels: { width, height, data }, nearest }: Frame, across: number, down: number): number {
  const alphaOf = (column: number, row: number): number =>
    data[(Math.min(row, height - 1) * width + Math.min(column, width - 1)) * 4 + 3] / 255;
  if (nearest) return alphaOf(Math.floor(across * width), Math.floor(down * height));
  const x = Math.max(across * width - 0.5, 0);
  const y = Math.max(down * height - 0.5, 0);
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const alongRow = (at: number): number =>
    alphaOf(column, at) + (alphaOf(column + 1, at) - alphaOf(column, at)) * (x - column);
  return alongRow(row) + (alongRow(row + 1) - alongRow(row)) * (y - row);
}
