import type { World } from 'bitecs';
import { getStores } from 'bitecs-billboards';
import { getPopulation } from '../../systems/billboard/billboard-sets.ts';
import { getTickContext } from '../../systems/billboard/place.ts';
import { BATCH, COUNT, createPasses, FIRST } from '../../systems/queue/batches.ts';
import { createQueue, entityOf, fillQueue } from '../../systems/queue/draw-list.ts';
import { CLUSTER_SIZE } from '../../systems/statics/clusters.ts';
import { writeRestRecords } from '../../systems/statics/rest-records.ts';
import { CENTRE, CHUNK, clearQuads, RECORD, RIGHT, UP } from '../../systems/view/quads.ts';
import { getView } from '../../systems/view/view.ts';
import { cornersOf, minus, plus, scaled, type Vector } from './reference.ts';

/** What only the GPU would show otherwise. No other test of the core reaches past the public API. */

/** The blended billboards of the last tick in the order of drawing, and how many draws they take. */
export function drawOrder(world: World, camera?: number) {
  const view = getView(world, camera);
  const { statics } = getPopulation(world);
  const [queue, passes] = [createQueue(), createPasses()];
  fillQueue(queue, passes, view, getStores(world), statics);
  const { fields, count: draws } = passes.blended;
  const ids: number[] = [];
  for (let at = 0; at < draws * BATCH; at += BATCH) {
    for (const entry of queue.order.subarray(fields[at + FIRST], fields[at + FIRST] + fields[at + COUNT]))
      ids.push(entityOf(entry, view, statics));
  }
  return { ids, draws };
}

const vectorAt = (records: Float32Array, record: number, part: number) =>
  Array.from(records.subarray(record * RECORD + part, record * RECORD + part + 3));
const single = (vector: Vector) => vector.map(Math.fround);

export type Way = 'own matrix' | 'own rotation' | 'shared rotation';

/**
 * By entity: the corners that shaders/quad.glsl would work out from the last tick, relative to the eye.
 * `alwaysShare` gives every member its cluster's rotation, to show what a careless tick would draw.
 */
export function drawnCorners(world: World, alwaysShare = false) {
  const { quads, shared, rotations } = getView(world);
  const drawn = new Map<number, { corners: Vector[]; way: Way }>();
  for (let index = 0; index < quads.count; index++) {
    const [right, up, centre] = [RIGHT, UP, CENTRE].map((part) => vectorAt(quads.records, index, part));
    drawn.set(quads.ids[index], { corners: cornersOf({ right, up, centre }), way: 'own matrix' });
  }
  const scene = getTickContext(world);
  const { chunk } = scene;
  const { x, y, z } = scene.stores.Transform;
  for (let index = 0; index < shared.count; index++) {
    const statics = getPopulation(world).statics!;
    const [cluster, turns, firstRotation] = [3, 7, 11].map((part) => shared.records[index * RECORD + part]);
    const members = statics.clusters.members.subarray(cluster * CLUSTER_SIZE, (cluster + 1) * CLUSTER_SIZE);
    const origin = Array.from(statics.clusters.spheres.subarray(cluster * 4, cluster * 4 + 3));
    chunk.ids.set(members.subarray(0, CHUNK));
    chunk.count = members.length;
    writeRestRecords(scene, statics.anyView, statics.moves);
    clearQuads(chunk);
    members.forEach((eid, member) => {
      if (!((shared.records[index * RECORD + 12 + (member >> 4)] >> (member & 15)) & 1)) return;
      const isOwn = firstRotation >= 0 && !alwaysShare;
      const [across, along] = [RIGHT, UP].map((part) =>
        isOwn
          ? vectorAt(rotations.records, firstRotation + member, part)
          : vectorAt(shared.records, index, part),
      );
      const turn = (a: number, b: number) => single(plus(scaled(across, a), along, b));
      let [right, up, centre] = [RIGHT, UP, CENTRE].map((part) => vectorAt(chunk.records, member, part));
      centre = single(plus(centre, minus([x[eid], y[eid], z[eid]], origin)));
      centre = single(plus(centre, vectorAt(shared.records, index, CENTRE)));
      if (turns) {
        centre = single(plus(centre, turn(right[2], up[2])));
        [right, up] = [turn(right[0], right[1]), turn(up[0], up[1])];
      }
      drawn.set(eid, {
        corners: cornersOf({ right, up, centre }),
        way: isOwn ? 'own rotation' : 'shared rotation',
      });
    });
  }
  return drawn;
}

/** Walks every cluster. `members` has an id once for each slot that holds it; `faults` lists broken bookkeeping. */
export function auditClusters(world: World) {
  const { statics } = getPopulation(world);
  const audit = {
    members: [] as number[],
    faults: [] as string[],
    clusters: 0,
    slots: 0,
    kinds: 0,
    meanRadius: 0,
  };
  if (!statics) return audit;
  const { members, slots, masks, spheres, counts } = statics.clusters;
  const { x, y, z } = getStores(world).Transform;
  const isInside = (eid: number, sphere: Float64Array, at: number) =>
    Math.hypot(x[eid] - sphere[at], y[eid] - sphere[at + 1], z[eid] - sphere[at + 2]) <=
    sphere[at + 3] * (1 + 1e-9);
  for (const region of statics.kinds.list.flatMap((kind) => kind.regions)) {
    for (const cluster of region.clusters) {
      const before = audit.members.length;
      for (let slot = cluster * CLUSTER_SIZE; slot < (cluster + 1) * CLUSTER_SIZE; slot++) {
        const eid = members[slot];
        if (((masks[slot >> 4] >> (slot & 15)) & 1) !== +(eid !== 0))
          audit.faults.push(`slot ${slot}: wrong mask`);
        if (eid === 0) continue;
        audit.members.push(eid);
        if (slots[eid] !== slot + 1) audit.faults.push(`${eid}: names another slot`);
        if (!isInside(eid, spheres, cluster * 4)) audit.faults.push(`${eid}: outside its cluster`);
        if (!isInside(eid, region.sphere, 0)) audit.faults.push(`${eid}: outside its region`);
      }
      if (audit.members.length - before !== counts[cluster])
        audit.faults.push(`cluster ${cluster}: wrong count`);
      audit.meanRadius += spheres[cluster * 4 + 3] * counts[cluster];
      audit.clusters++;
    }
  }
  if (audit.members.length !== statics.count) audit.faults.push('wrong total');
  audit.members.sort((a, b) => a - b);
  return {
    ...audit,
    slots: members.length,
    kinds: statics.kinds.list.length,
    meanRadius: audit.meanRadius / statics.count,
  };
}
