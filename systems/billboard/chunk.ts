import type { EntityId } from 'bitecs';
import { grown } from '../../components/ecs/grown.ts';
import { appendQuads, clearQuads, createQuads, keepQuads, type Quads } from '../view/quads.ts';
import { PART_NAMES, RECORD, usePart } from '../view/record.ts';

/** Quads are made this many at a time, so that they stay in the processor's cache from one step to the next. */
export const CHUNK = 256;

/** What becomes of a quad. A bad number outweighs any other reason to leave it out. */
export const SHOWN = 0;
export const HIDDEN = 1;
export const SKIPPED = 2;

/** The quads that are being made. Its arrays are never replaced, which lets the compiler read them at fixed addresses. */
export interface Chunk extends Quads {
  fates: Uint8Array;
  /** False while every fate is SHOWN. */
  anyLeftOut: boolean;
  /** The billboards that can't be slim, and wait for a full record. */
  deferred: Int32Array;
  deferredCount: number;
  kept: Int32Array<ArrayBuffer>;
  scratch: Int32Array<ArrayBuffer>;
}

export function createChunk(): Chunk {
  const [kept, scratch] = [new Int32Array(CHUNK), new Int32Array(CHUNK)];
  const chunk = {
    ...createQuads(CHUNK),
    fates: new Uint8Array(CHUNK),
    anyLeftOut: false,
    deferred: new Int32Array(CHUNK),
    deferredCount: 0,
    kept,
    scratch,
  };
  for (const name of PART_NAMES) usePart(chunk, name);
  clearChunk(chunk);
  return chunk;
}

/** Where a quad's record starts. The mask changes no index, but lets the compiler know their range. */
export const recordAt = (index: number): number => (index & (CHUNK - 1)) * RECORD;

/** Leaves a quad out of this view. It counts as culled. */
export function hideQuad(chunk: Chunk, index: number): void {
  chunk.fates[index] |= HIDDEN;
  chunk.anyLeftOut = true;
}

/** Leaves a quad out for a bad number, or a resource that is missing. It counts as skipped. */
export function skipQuad(chunk: Chunk, index: number): void {
  chunk.fates[index] |= SKIPPED;
  chunk.anyLeftOut = true;
}

export function deferQuad(chunk: Chunk, eid: EntityId): void {
  if (chunk.deferredCount === chunk.deferred.length)
    chunk.deferred = grown(chunk.deferred, 2 * chunk.deferredCount);
  chunk.deferred[chunk.deferredCount++] = eid;
}

export function clearChunk(chunk: Chunk): void {
  clearQuads(chunk);
  chunk.recordSize = RECORD;
  if (chunk.anyLeftOut) chunk.fates.fill(SHOWN);
  chunk.anyLeftOut = false;
}

/** Moves the quads that show to the end of `quads`, and returns how many were skipped. */
export function flushChunk(chunk: Chunk, quads: Quads): number {
  let skipped = 0;
  if (chunk.anyLeftOut) {
    const { fates, kept } = chunk;
    let count = 0;
    for (let index = 0; index < chunk.count; index++) {
      kept[count] = index;
      count += +(fates[index] === SHOWN);
      skipped += +(fates[index] >= SKIPPED);
    }
    if (count < chunk.count) keepQuads(chunk, kept, count, chunk.scratch);
  }
  if (chunk.count > 0) appendQuads(quads, chunk);
  clearChunk(chunk);
  return skipped;
}
