import { SAME_AS_TICKED } from '../../components/ecs/entity-flags.ts';
import type { TickContext } from '../billboard/place.ts';
import { CLUSTER_SIZE, clusterOf } from '../statics/clusters.ts';
import { writeRestRecords } from '../statics/rest-records.ts';
import type { Statics } from '../statics/statics.ts';
import { CENTRE, CHUNK, clearQuads, EXTRAS, HIDDEN, OPACITY, RECORD } from '../view/quads.ts';

/** Floats per slot. */
export const WIDTHS = { records: RECORD, extras: EXTRAS };
export type Part = keyof typeof WIDTHS;
export type Source = Record<Part, Float32Array>;

export const partsOf = ({ extras }: Source): Part[] =>
  extras.length > 0 ? ['records', 'extras'] : ['records'];

/** Takes the records `first..end` of `source` to `slot` and on. Only the chunk is sent from a `first` above 0. */
export type Send = (source: Source, first: number, end: number, slot: number) => void;

/** Rewriting this many unchanged slots costs about as much as another upload. */
const BRIDGE = 4;

/** `slots` rise. Those that lie close together go up as one run. */
export function sendSlots(send: Send, slots: Int32Array, statics: Statics, context: TickContext): void {
  const { chunk } = context;
  for (let next = 0; next < slots.length; ) {
    const runs: number[] = [];
    let count = 0;
    while (next < slots.length && count < CHUNK) {
      let slot = slots[next];
      runs.push(count, slot);
      for (; slots[next] - slot <= BRIDGE && count < CHUNK; slot++) {
        chunk.ids[count++] = statics.clusters.members[slot];
        if (slot === slots[next] && ++next === slots.length) break;
      }
    }
    writeRecords(count, statics, context);
    runs.push(count);
    for (let at = 1; at < runs.length; at += 2) send(chunk, runs[at - 1], runs[at + 1], runs[at]);
  }
}

/** In id order, which reads the stores in sequence. Slot by slot, every field would miss the cache. */
export function sendAll(send: Send, statics: Statics, context: TickContext): void {
  const { slots, regions } = statics.clusters;
  const { chunk } = context;
  const size = regions.length * CLUSTER_SIZE;
  const all = {
    records: new Float32Array(size * RECORD),
    extras: new Float32Array(chunk.extras.length && size * EXTRAS),
  };
  for (let eid = 1; eid < slots.length; ) {
    let count = 0;
    for (; eid < slots.length && count < CHUNK; eid++) if (slots[eid] !== 0) chunk.ids[count++] = eid;
    writeRecords(count, statics, context);
    for (const part of partsOf(chunk)) scatter(chunk[part], all[part], WIDTHS[part], chunk.ids, count, slots);
  }
  send(all, 0, size, 0);
}

function scatter(
  from: Float32Array,
  to: Float32Array,
  width: number,
  ids: Int32Array,
  count: number,
  slots: Int32Array,
): void {
  for (let index = 0; index < count; index++) {
    const at = (slots[ids[index]] - 1) * width;
    for (let part = 0; part < width; part++) to[at + part] = from[index * width + part];
  }
}

/** Leaves in the chunk the records of its first `count` ids, relative to their clusters' centres. */
function writeRecords(count: number, statics: Statics, context: TickContext): void {
  const { chunk, flags } = context;
  const { spheres, slots } = statics.clusters;
  const { x, y, z } = context.stores.Transform;
  chunk.count = count;
  writeRestRecords(context, statics.anyView, statics.moves);
  clearQuads(chunk);

  const { ids, records, groups } = chunk;
  for (let index = 0, at = 0; index < count; index++, at += RECORD) {
    const eid = ids[index];
    // One that was removed since the tick has lost its fields, and would flash as a white square.
    if (groups[index] === HIDDEN || !(flags[eid] & SAME_AS_TICKED)) {
      records[at + OPACITY] = 0;
      continue;
    }
    const sphere = clusterOf(slots[eid] - 1) * 4;
    records[at + CENTRE] += x[eid] - spheres[sphere];
    records[at + CENTRE + 1] += y[eid] - spheres[sphere + 1];
    records[at + CENTRE + 2] += z[eid] - spheres[sphere + 2];
  }
}
