import { grown } from '../../components/ecs/grown.ts';

/**
 * A quad's record: its matrix and its look, as four texels that shaders/quad.glsl reads back.
 * Positions are relative to the eye, so that float32 stays exact far from the origin.
 */
export const RECORD = 16;

/** The matrix's first column: right × width. */
export const RIGHT = 0;
/** The frame's slot. */
export const FRAME = 3;
/** The second column: up × height. */
export const UP = 4;
/** Blend mode + 16 × dither seed + cutoff / 2. */
export const STYLE = 7;
/** The billboard's position, until shaping moves it to the quad's centre. */
export const CENTRE = 8;
/** The distance over which the quad fades as it nears the host's geometry. */
export const SOFTNESS = 11;
export const COLOR = 12;
export const OPACITY = 15;

/** Floats per quad that a feature can pass to its own shaders. */
export const EXTRAS = 8;

/** Quads are made this many at a time, so that they stay in the processor's cache from one step to the next. */
export const CHUNK = 256;
const HEAD_STEP = 8;

/** Quads that can share a draw have the same group: a blend state, the ON_TOP bit, and a bank of textures. */
export const SOLID = 0;
export const OVER = 1;
export const MULTIPLY = 2;
export const INVERT = 3;
export const BLEND_STATE = 3;
export const ON_TOP = 4;
export const BANK_SHIFT = 3;
/** Marks a quad for removal. No real group is this high. */
export const HIDDEN = 255;

/** Solid and depth-tested, so that the depth buffer orders it. */
export const writesDepth = (group: number): boolean => (group & (BLEND_STATE | ON_TOP)) === SOLID;

export interface Quads {
  count: number;
  ids: Int32Array;
  records: Float32Array;
  /** What blended quads are ordered by: distance or depth, less the sort bias. */
  keys: Float32Array;
  groups: Uint8Array;
  /** Empty until a feature calls `extrasOf`. */
  extras: Float32Array;
  /** How many quads are marked HIDDEN and not yet dropped. */
  hidden: number;
  /** In a chunk: views of the start of `records`, HEAD_STEP quads apart, kept so that appending makes no garbage. */
  heads: Float32Array[];
  /** How many billboards were left out for a bad number. */
  skipped: number;
}

export function createQuads(size = 0): Quads {
  return {
    count: 0,
    ids: new Int32Array(size),
    records: new Float32Array(size * RECORD),
    keys: new Float32Array(size),
    groups: new Uint8Array(size),
    extras: new Float32Array(0),
    hidden: 0,
    heads: [],
    skipped: 0,
  };
}

function reserveQuads(quads: Quads, needed: number): void {
  if (needed <= quads.ids.length) return;
  const size = Math.ceil(needed * 1.2);
  quads.ids = grown(quads.ids, size);
  quads.records = grown(quads.records, size * RECORD);
  quads.keys = grown(quads.keys, size);
  quads.groups = grown(quads.groups, size);
  if (quads.extras.length > 0) quads.extras = grown(quads.extras, size * EXTRAS);
}

/** Empties the list, and gives memory back if it is far more than `most` quads need. */
export function clearQuads(quads: Quads, most = Infinity): void {
  if (quads.ids.length > 4 * most + 4096) Object.assign(quads, createQuads());
  quads.count = quads.hidden = quads.skipped = 0;
}

export function extrasOf(quads: Quads): Float32Array {
  if (quads.extras.length === 0) quads.extras = new Float32Array(quads.ids.length * EXTRAS);
  return quads.extras;
}

/** Leaves a quad out of this tick. It counts as culled. */
export function hideQuad(quads: Quads, index: number): void {
  if (quads.groups[index] === HIDDEN) return;
  quads.groups[index] = HIDDEN;
  quads.hidden++;
}

/** Leaves a quad out for a bad number. It counts as skipped. */
export function skipQuad(quads: Quads, index: number): void {
  if (quads.groups[index] !== HIDDEN) quads.skipped++;
  hideQuad(quads, index);
}

/** Moves the chunk's quads, but for the hidden ones, to the end of `quads`. */
export function appendChunk(quads: Quads, chunk: Quads): void {
  if (chunk.hidden > 0) dropHidden(chunk);
  const { count } = chunk;
  const first = quads.count;
  reserveQuads(quads, first + CHUNK);
  // The short columns are copied whole, which is cheaper than making a view of their start.
  quads.ids.set(chunk.ids, first);
  quads.keys.set(chunk.keys, first);
  quads.groups.set(chunk.groups, first);
  const step = Math.ceil(count / HEAD_STEP);
  chunk.heads[step] ??= chunk.records.subarray(0, step * HEAD_STEP * RECORD);
  quads.records.set(chunk.heads[step], first * RECORD);
  if (chunk.extras.length > 0) extrasOf(quads).set(chunk.extras, first * EXTRAS);
  quads.count += count;
  quads.skipped += chunk.skipped;
  clearQuads(chunk);
}

function dropHidden(quads: Quads): void {
  const { ids, records, keys, groups, extras } = quads;
  const hasExtras = extras.length > 0;
  let kept = 0;
  for (let index = 0; index < quads.count; index++) {
    if (groups[index] === HIDDEN) continue;
    ids[kept] = ids[index];
    keys[kept] = keys[index];
    groups[kept] = groups[index];
    for (let part = 0; part < RECORD; part++) records[kept * RECORD + part] = records[index * RECORD + part];
    if (hasExtras)
      for (let part = 0; part < EXTRAS; part++) extras[kept * EXTRAS + part] = extras[index * EXTRAS + part];
    kept++;
  }
  quads.count = kept;
}
