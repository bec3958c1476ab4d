import { Blend, CUTOFF_SLACK } from '../../components/blend-mode.ts';
import { SAME_AS_TICKED } from '../../components/ecs/entity-flags.ts';
import { ATLAS_BANKS } from '../../components/resources/atlas-space.ts';
import type { Frame } from '../../components/resources/frames.ts';
import type { TickContext } from '../billboard/place.ts';
import { BANK_SHIFT, FRAME, OPACITY, type Quads, RECORD, STYLE } from '../view/quads.ts';
import { clampTexel, filtered } from './filter.ts';

const WHOLE_QUAD = [0, 0, 1, 1];

/** The part of a quad that can be picked, as left, bottom, width and height, or nothing if none can. */
export function pickablePart(
  quads: Quads,
  index: number,
  layers: number,
  context: TickContext,
): number[] | undefined {
  const eid = quads.ids[index];
  // The entity may have been removed since the tick.
  if (!(context.flags[eid] & SAME_AS_TICKED) || !(context.stores.Billboard.layers[eid] & layers))
    return undefined;
  if (!(quads.records[index * RECORD + OPACITY] > 0)) return undefined;
  if (quads.groups[index] >> BANK_SHIFT >= ATLAS_BANKS) return WHOLE_QUAD;
  return context.frames.bySlot[quads.records[index * RECORD + FRAME]]?.trim;
}

/** Whether a quad stops a pick at (u, v). `part` is its pickable part. */
export function stopsAt(
  quads: Quads,
  index: number,
  part: number[],
  u: number,
  v: number,
  context: TickContext,
  minAlpha: number,
): boolean {
  const across = (u - part[0]) / part[2];
  const up = (v - part[1]) / part[3];
  if (!(across >= 0 && across <= 1 && up >= 0 && up <= 1)) return false;
  const at = index * RECORD;
  const frame =
    quads.groups[index] >> BANK_SHIFT < ATLAS_BANKS && context.frames.bySlot[quads.records[at + FRAME]];
  // An opaque image shows its clear texels too.
  const isFull = !frame || (quads.records[at + STYLE] & 15) === Blend.Opaque;
  return alphaStops(quads, index, isFull ? 1 : alphaAt(frame, across, 1 - up), minAlpha);
}

/** Whether this much alpha stops a pick, under the quad's blend mode. */
export function alphaStops({ records }: Quads, index: number, alpha: number, minAlpha: number): boolean {
  const style = records[index * RECORD + STYLE];
  const mode = style & 15;
  if (mode === Blend.Opaque) return alpha >= 0.5;
  return mode === Blend.Cutout ? alpha > 0 && alpha >= (style % 1) * 2 * CUTOFF_SLACK : alpha >= minAlpha;
}

/** Filtered as the GPU filters the finest level. */
function alphaAt({ texels: { width, height, data }, nearest }: Frame, across: number, down: number): number {
  const alphaOf = (column: number, row: number): number =>
    data[(clampTexel(row, height) * width + clampTexel(column, width)) * 4 + 3] / 255;
  const [x, y] = [across * width, down * height];
  return nearest ? alphaOf(Math.floor(x), Math.floor(y)) : filtered(x, y, alphaOf);
}
