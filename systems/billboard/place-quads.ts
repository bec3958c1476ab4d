import type { View } from '../view/view.ts';
import { CHUNK, flushChunk } from './chunk.ts';
import { cullShaped } from './cull-shaped.ts';
import { SHAPE, TURN } from './matrices.ts';
import type { TickContext } from './tick-context.ts';

/**
 * Gives each candidate that the active view can see a quad in it.
 * `features` has the flags of all the features that any of them may have.
 */
export function placeQuads(context: TickContext, candidates: Int32Array, features: number): void {
  const { chunk, cull, cullSideways } = context;
  const { view } = context.activeView;
  const count = candidates.length;
  const isWidened = (features & context.features.widening) !== 0;
  let sieves = !isWidened;
  for (let next = 0; next < count; ) {
    const first = next;
    // Culling goes on until the chunk is nearly full, since the later steps have a cost per chunk.
    while (next < count && chunk.count < 0.75 * CHUNK) {
      const end = Math.min(next + CHUNK - chunk.count, count);
      if (sieves) cullSideways(candidates, next, end);
      else cull(candidates, next, end);
      next = end;
    }
    if (sieves) {
      const sieved = chunk.count;
      chunk.count = 0;
      cull(chunk.ids, 0, sieved);
    }
    sieves = !isWidened && chunk.count < 0.8 * (next - first);

    if (features & context.features.adjusting) {
      context.writeMatrices(TURN);
      adjustQuads(context, view);
      context.writeMatrices(SHAPE);
      if (isWidened) cullShaped(chunk, view.planes);
    } else {
      context.writeMatrices(TURN | SHAPE);
    }
    view.skipped += flushChunk(chunk, view.quads);
  }
}

/** Lets each feature edit the chunk's quads that have it. With no view, those that depend on one are left out. */
export function adjustQuads({ chunk, flags, features }: TickContext, view: View | undefined): void {
  const { ids, count } = chunk;
  let present = 0;
  for (let index = 0; index < count; index++) present |= flags[ids[index]];
  if (!view) present &= ~features.viewDependent;
  for (const { adjust, flag } of features.list) {
    if (!adjust || !(present & flag)) continue;
    for (let index = 0; index < count; index++) if (flags[ids[index]] & flag) adjust(index, ids[index], view);
  }
}
