import { grown } from '../../components/ecs/grown.ts';
import { DETAIL, MATERIAL } from './material-parts.ts';

/**
 * A quad's record: its matrix and its appearance, as four texels that shaders/quad.glsl reads back.
 * Positions are relative to the eye, so that float32 stays exact far from the origin.
 */
export const RECORD = 16;

/** The matrix's first column: right × width. */
export const RIGHT = 0;
/** The slot of the frame, or of an impostor's species. */
export const FRAME = 3;
export const COLOR = 4;
export const OPACITY = 7;
/** The billboard's position, until shaping moves it to the quad's centre. */
export const CENTRE = 8;
/** Blend mode + SEED_STEP × dither seed + cutoff / 2, and HAS_MATERIAL if its `material` part counts. */
export const STYLE = 11;
export const SEED_STEP = 16;
export const HAS_MATERIAL = 256;
/** The second column: up × height. */
export const UP = 12;
/** The distance over which the quad fades as it nears the host's geometry. */
export const SOFTNESS = 15;

/**
 * What only some quads have beside their record, in floats. A part is stored and uploaded only while a quad uses it,
 * and holds leftovers for the quads that don't.
 */
export const PART_WIDTHS = {
  /** An impostor's rotation, scale and share of mesh. */
  pose: 8,
  /** material-parts.ts lays these two out. */
  material: MATERIAL,
  detail: DETAIL,
  /** How an image that both casts and receives turns toward a light. */
  hinge: 4,
  /** The tile that a dynamic impostor shows. */
  tile: 4,
};

export type PartName = keyof typeof PART_WIDTHS;
export const PART_NAMES = /* @__PURE__ */ Object.keys(PART_WIDTHS) as PartName[];

const byPart = <Value>(valueOf: (name: PartName, nth: number) => Value): Record<PartName, Value> =>
  Object.fromEntries(PART_NAMES.map((name, nth) => [name, valueOf(name, nth)])) as Record<PartName, Value>;

export const PART_BITS = /* @__PURE__ */ byPart((_, nth) => 1 << nth);

/** What is drawn of each quad in a list. */
export interface Records {
  ids: Int32Array;
  records: Float32Array;
  /** Floats in each: RECORD, or SLIM. */
  recordSize: number;
  batchKeys: Uint16Array;
  /** Empty until `usePart`. */
  parts: Record<PartName, Float32Array>;
  /** PART_BITS. */
  usedParts: number;
}

export const createRecords = (size: number, recordSize = RECORD): Records => ({
  ids: new Int32Array(size),
  records: new Float32Array(size * recordSize),
  recordSize,
  batchKeys: new Uint16Array(size),
  parts: byPart(() => new Float32Array(0)),
  usedParts: 0,
});

export function growRecords(list: Records, size: number): void {
  list.ids = grown(list.ids, size);
  list.records = grown(list.records, size * list.recordSize);
  list.batchKeys = grown(list.batchKeys, size);
  for (const name of PART_NAMES)
    if (list.parts[name].length > 0) list.parts[name] = grown(list.parts[name], size * PART_WIDTHS[name]);
}

export const usedPartNames = ({ usedParts }: Records): PartName[] =>
  usedParts === 0 ? [] : PART_NAMES.filter((name) => usedParts & PART_BITS[name]);

/** Returns the part's floats, for writing. */
export function usePart(list: Records, name: PartName): Float32Array {
  if (list.parts[name].length === 0) list.parts[name] = new Float32Array(list.ids.length * PART_WIDTHS[name]);
  list.usedParts |= PART_BITS[name];
  return list.parts[name];
}

/** Copies `count` quads: the nth from `sources[nth]` to `targets[nth]`. Within one list, no target may lie past its source. */
export function copyRecords(
  from: Records,
  sources: Int32Array,
  to: Records,
  targets: Int32Array,
  count: number,
): void {
  for (let nth = 0; nth < count; nth++) {
    to.ids[targets[nth]] = from.ids[sources[nth]];
    to.batchKeys[targets[nth]] = from.batchKeys[sources[nth]];
  }
  copyRows(from.records, sources, to.records, targets, count, from.recordSize);
  for (const name of usedPartNames(from))
    copyRows(from.parts[name], sources, usePart(to, name), targets, count, PART_WIDTHS[name]);
}

/** `width` is a multiple of 4. */
function copyRows(
  from: Float32Array,
  sources: Int32Array,
  to: Float32Array,
  targets: Int32Array,
  count: number,
  width: number,
): void {
  for (let nth = 0; nth < count; nth++) {
    for (let read = sources[nth] * width, write = targets[nth] * width, end = read + width; read < end;) {
      to[write++] = from[read++];
      to[write++] = from[read++];
      to[write++] = from[read++];
      to[write++] = from[read++];
    }
  }
}

/** `count` numbers that rise from `first`, as sources or targets. */
export function countFrom(first: number, count: number, out: Int32Array): Int32Array {
  for (let nth = 0; nth < count; nth++) out[nth] = first + nth;
  return out;
}
