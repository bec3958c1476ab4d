import type { View } from '../view/view.ts';
import { CHUNK, type Chunk, flushChunk } from './chunk.ts';
import { cullShaped } from './cull-shaped.ts';
import { SHAPE, TURN } from './matrices.ts';
import type { TickContext } from './tick-context.ts';

/** Fewer billboards than this don't repay the rotations that slim records share. */
const LEAST_FOR_SLIM = 8000;

type Filter = (candidates: Int32Array, first: number, end: number) => void;

/**
 * Gives each candidate that the active view can see a quad in it.
 * `features` has the flags of all the features that any of them may have.
 */
export function placeQuads(context: TickContext, candidates: Int32Array, features: number): void {
  const { chunk, cull, cullSideways, placeSlim } = context;
  const { view } = context.activeView;
  const count = candidates.length;
  const margin = { radius: 0, pixels: 0, sway: 0, range: Infinity };
  let isWidened = false;
  for (const { flag, widen, widenAll } of context.features.list) {
    if (features & flag && widenAll) widenAll(margin, candidates);
    else if (features & flag && widen) isWidened = true;
  }
  const sieve: Filter = (ids, first, end) => cullSideways(ids, first, end, margin);
  const slim: Filter = (ids, first, end) => placeSlim(ids, first, end, features !== 0);
  const mayBeSlim = !view.shadowsFor && (features === 0 || features & (context.features.slim?.flag ?? 0));
  const exact: Filter[] = mayBeSlim && count >= LEAST_FOR_SLIM ? [slim, cull] : [cull];
  // Slim records don't pay where the billboards in view lie scattered through the stores.
  const roughFirst = isWidened ? exact : [sieve, cull];
  let filters = roughFirst;
  for (let next = 0; next < count; ) {
    // Filtering goes on until the chunk is nearly full, since the later steps have a cost per chunk.
    while (next < count && chunk.count < 0.75 * CHUNK) {
      const end = Math.min(next + CHUNK - chunk.count, count);
      const before = chunk.count + view.slim.count;
      filterInto(chunk, filters, candidates, next, end);
      filters = chunk.count + view.slim.count - before < 0.8 * (end - next) ? roughFirst : exact;
      next = end;
    }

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

/** Appends to the chunk's ids the candidates that every filter passes on. */
function filterInto(
  chunk: Chunk,
  filters: Filter[],
  candidates: Int32Array,
  first: number,
  end: number,
): void {
  const start = chunk.count;
  filters[0](candidates, first, end);
  for (let nth = 1; nth < filters.length; nth++) {
    const passed = chunk.count;
    chunk.count = start;
    filters[nth](chunk.ids, start, passed);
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
