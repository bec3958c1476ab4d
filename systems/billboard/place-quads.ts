import type { View } from '../view/view.ts';
import { CHUNK, type Chunk, deferQuad, flushChunk } from './chunk.ts';
import { cullShaped } from './cull-shaped.ts';
import type { Bounds } from './features.ts';
import { SHAPE, TURN } from './matrices.ts';
import type { TickContext } from './tick-context.ts';

/** Fewer billboards than this don't repay the rotations that slim records share. */
const LEAST_FOR_SLIM = 8000;

/**
 * Gives each candidate that the active view can see a quad in it.
 * `features` has the flags of all the features that any of them may have.
 */
export function placeQuads(context: TickContext, candidates: Int32Array, features: number): void {
  if (candidates.length === 0) return;
  const { chunk, activeView } = context;
  const margin = marginOf(context, candidates, features);
  const mayBeSlim =
    candidates.length >= LEAST_FOR_SLIM &&
    !activeView.view.shadowsFor &&
    (features === 0 || features & (context.features.slim?.flag ?? 0));
  const placeFull = (): number => placeFullChunk(context, features, margin?.radius !== 0);
  chunk.deferredCount = 0;
  // Slim records don't pay where the billboards in view lie scattered through the stores.
  forEachChunk(context, candidates, margin, (isSieved) =>
    mayBeSlim && !isSieved ? placeSlimChunk(context, features) : placeFull(),
  );
  if (mayBeSlim) forEachChunk(context, chunk.deferred.subarray(0, chunk.deferredCount), undefined, placeFull);
}

/** How far past their own radius features may take these. Undefined if each must be measured. */
function marginOf(context: TickContext, candidates: Int32Array, features: number): Bounds | undefined {
  const margin = { radius: 0, pixels: 0, sway: 0, range: Infinity };
  for (const { flag, widen, widenAll } of context.features.list) {
    if (features & flag && widenAll) widenAll(margin, candidates);
    else if (features & flag && widen) return undefined;
  }
  return margin;
}

/** Fills the chunk's ids again and again. `place` empties it, and returns how many it had a use for. */
function forEachChunk(
  { chunk, cullSideways }: TickContext,
  candidates: Int32Array,
  margin: Bounds | undefined,
  place: (isSieved: boolean) => number,
): void {
  let mostAreInView = false;
  for (let next = 0; next < candidates.length;) {
    const first = next;
    const sieveMargin: Bounds | undefined = mostAreInView ? undefined : margin;
    // The sieve goes on until the chunk is nearly full, since the later steps have a cost per chunk.
    while (next < candidates.length && chunk.count < 0.75 * CHUNK) {
      const end = Math.min(next + CHUNK - chunk.count, candidates.length);
      if (sieveMargin) cullSideways(candidates, next, end, sieveMargin);
      else takeAll(chunk, candidates, next, end);
      next = end;
    }
    mostAreInView = place(!!sieveMargin) > 0.8 * (next - first);
  }
}

function takeAll(chunk: Chunk, candidates: Int32Array, first: number, end: number): void {
  chunk.ids.set(candidates.subarray(first, end));
  chunk.count = end - first;
}

function placeFullChunk(context: TickContext, features: number, isWidened: boolean): number {
  const { chunk } = context;
  const { view } = context.activeView;
  context.cull();
  const { count } = chunk;
  if (features & context.features.adjusting) {
    context.writeMatrices(TURN);
    adjustQuads(context, view);
    context.writeMatrices(SHAPE);
    if (isWidened) cullShaped(chunk, view.planes);
  } else {
    context.writeMatrices(TURN | SHAPE);
  }
  view.skipped += flushChunk(chunk, view.quads);
  return count;
}

function placeSlimChunk(context: TickContext, features: number): number {
  const { chunk } = context;
  const { view } = context.activeView;
  if (features) deferOtherFeatures(context);
  context.placeSlim();
  context.writeAppearances();
  if (features) context.features.slim?.adjustSlim();
  const { count } = chunk;
  view.skipped += flushChunk(chunk, view.slim);
  return count;
}

/** Keeps only the billboards whose one feature can adjust a slim quad. */
function deferOtherFeatures({ chunk, flags, features }: TickContext): void {
  const { ids, count } = chunk;
  const { adjusting, slim } = features;
  chunk.count = 0;
  for (let index = 0; index < count; index++) {
    if ((flags[ids[index]] & adjusting) === slim?.flag) ids[chunk.count++] = ids[index];
    else deferQuad(chunk, ids[index]);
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
