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
  kept: Int32Array<ArrayBuffer>;
  scratch: Int32Array<ArrayBuffer>;
}

export function createChunk(): Chunk {
  const [kept, scratch] = [new Int32Array(CHUNK), new Int32Array(CHUNK)];
  const chunk = { ...createQuads(CHUNK), fates: new Uint8Array(CHUNK), anyLeftOut: false, kept, scratch };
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

export function clearChunk(chunk: Chunk): void {
  clearQuads(chunk);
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
