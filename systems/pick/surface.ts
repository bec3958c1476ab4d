import type { EntityId } from 'bitecs';
import { Blend, CUTOFF_SLACK } from '../../components/blend-mode.ts';
import type { Frame, FrameTable } from '../../components/resources/frames.ts';
import { showsImage } from '../view/batch-key.ts';
import type { Quads } from '../view/quads.ts';
import { FRAME, OPACITY, RECORD, STYLE } from '../view/record.ts';
import type { View } from '../view/view.ts';
import { clampTexel, filtered } from './filter.ts';
import type { Volume } from './volumes.ts';

/** What a pick searches. */
export interface Search {
  view: View;
  frames: FrameTable;
  /** For the quads that stand for models. */
  volume: Volume | undefined;
  layers: number;
  /** False for an entity that has gone since the tick, whose id may name a stranger by now. */
  isAlive: (eid: EntityId) => boolean;
}

export const isPickable = (quads: Quads, index: number, { layers, isAlive }: Search): boolean =>
  (quads.layers[index] & layers) !== 0 &&
  quads.records[index * RECORD + OPACITY] > 0 &&
  isAlive(quads.ids[index]);

/** The image of a quad that shows one and can be picked. */
export function pickableFrame(quads: Quads, index: number, search: Search): Frame | undefined {
  if (!showsImage(quads.batchKeys[index]) || !isPickable(quads, index, search)) return undefined;
  return search.frames.bySlot[quads.records[index * RECORD + FRAME]];
}

/** Whether a quad that shows `frame` stops a pick at (u, v). */
export function stopsAt(
  quads: Quads,
  index: number,
  frame: Frame,
  u: number,
  v: number,
  minAlpha: number,
): boolean {
  const [left, bottom, width, height] = frame.trim;
  const across = (u - left) / width;
  const up = (v - bottom) / height;
  if (!(across >= 0 && across <= 1 && up >= 0 && up <= 1)) return false;
  // An opaque image shows its clear texels too.
  const isFull = (quads.records[index * RECORD + STYLE] & 15) === Blend.Opaque;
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
