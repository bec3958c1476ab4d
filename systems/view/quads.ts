import { grown } from '../../components/ecs/grown.ts';
import {
  copyRecords,
  countFrom,
  createRecords,
  growRecords,
  PART_WIDTHS,
  RECORD,
  type Records,
  usedPartNames,
  usePart,
} from './record.ts';

/** A list of quads as one camera sees them. */
export interface Quads extends Records {
  count: number;
  /** A bit for each blend mode that may be among them. */
  blendModes: number;
  /** Distance or depth, less the sort bias. Higher keys are drawn first. */
  sortKeys: Float32Array;
  layers: Int32Array;
  /** Only in a pick's copy: how far the wind moves a model's points along its x and z, per unit of its y. */
  shears?: [x: number, z: number][];
}

export const createQuads = (size = 0, recordSize = RECORD): Quads => ({
  ...createRecords(size, recordSize),
  count: 0,
  blendModes: 0,
  sortKeys: new Float32Array(size),
  layers: new Int32Array(size),
});

/** Empties the list, and gives memory back if it is far more than `most` quads need. */
export function clearQuads(quads: Quads, most = Infinity): void {
  if (quads.ids.length > 4 * most + 4096) Object.assign(quads, createQuads(0, quads.recordSize));
  quads.count = quads.blendModes = quads.usedParts = 0;
}

/** Copies the narrow arrays of `more` whole, which for a short list costs less than cutting them to length. */
export function appendQuads(quads: Quads, more: Quads): void {
  const first = quads.count;
  if (first + more.ids.length > quads.ids.length) {
    const size = Math.ceil(first * 1.25) + more.ids.length;
    growRecords(quads, size);
    quads.sortKeys = grown(quads.sortKeys, size);
    quads.layers = grown(quads.layers, size);
  }
  quads.ids.set(more.ids, first);
  quads.records.set(more.records.subarray(0, more.count * more.recordSize), first * more.recordSize);
  quads.batchKeys.set(more.batchKeys, first);
  quads.sortKeys.set(more.sortKeys, first);
  quads.layers.set(more.layers, first);
  for (const name of usedPartNames(more))
    usePart(quads, name).set(more.parts[name], first * PART_WIDTHS[name]);
  quads.count += more.count;
  quads.blendModes |= more.blendModes;
}

/** Keeps only the quads at the rising indices `kept[0..count)`. `scratch` has room for as many. */
export function keepQuads(
  quads: Quads,
  kept: Int32Array,
  count: number,
  scratch = new Int32Array(count),
): void {
  copyRecords(quads, kept, quads, countFrom(0, count, scratch), count);
  for (let nth = 0; nth < count; nth++) {
    quads.sortKeys[nth] = quads.sortKeys[kept[nth]];
    quads.layers[nth] = quads.layers[kept[nth]];
  }
  quads.count = count;
}
