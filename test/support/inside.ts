import type { World } from 'bitecs';
import { getStores } from 'bitecs-billboards';
import { getBillboardSets } from '../../systems/billboard/billboard-sets.ts';
import { BATCH, type Batches, COUNT, FIRST } from '../../systems/queue/batches.ts';
import { getDrawList } from '../../systems/queue/draw-list.ts';
import { entityOf } from '../../systems/queue/entries.ts';
import { CENTRE, OPACITY, RECORD, RIGHT, UP } from '../../systems/view/record.ts';
import { HEIGHT, ROTATION, SLIM, WIDTH } from '../../systems/view/slim-quads.ts';
import { CLUSTER_SIZE, FIRST_ROTATION, NUMBER, TRAITS, TURNS } from '../../systems/view/static-records.ts';
import { getView, type View } from '../../systems/view/view.ts';
import { cornersOf, plus, scaled, type Vector } from './reference.ts';

/** What only the GPU would show otherwise. No other test of the core reaches past the public API. */

/** The blended billboards of the last tick in the order of drawing, and how many draws they take. */
export function drawOrder(world: World, camera?: number) {
  const view = getView(world, camera);
  const { order, blended } = getDrawList(view);
  return { ids: idsIn(blended, order, view), draws: blended.count };
}

export function idsIn({ fields, count }: Batches, order: Int32Array, view: View) {
  const ids: number[] = [];
  for (let at = 0; at < count * BATCH; at += BATCH) {
    for (const entry of order.subarray(fields[at + FIRST], fields[at + FIRST] + fields[at + COUNT]))
      ids.push(entityOf(entry, view));
  }
  return ids;
}

const vectorAt = (records: Float32Array, record: number, part: number) =>
  Array.from(records.subarray(record * RECORD + part, record * RECORD + part + 3));
const single = (vector: Vector) => vector.map(Math.fround);

export type Way = 'own matrix' | 'slim' | 'own rotation' | 'shared rotation';

/**
 * By entity: the corners that shaders/quad.glsl would work out from the last tick, relative to the eye.
 * `alwaysShare` gives every member its cluster's rotation, to show what a careless tick would draw.
 */
export function drawnCorners(world: World, alwaysShare = false) {
  const { quads, slim, clusters, rotations, statics } = getView(world);
  const drawn = new Map<number, { corners: Vector[]; way: Way }>();
  for (let index = 0; index < quads.count; index++) {
    const [right, up, centre] = [RIGHT, UP, CENTRE].map((part) => vectorAt(quads.records, index, part));
    drawn.set(quads.ids[index], { corners: cornersOf({ right, up, centre }), way: 'own matrix' });
  }
  for (let index = 0; index < slim.count; index++) {
    const record = Array.from(slim.records.subarray(index * SLIM, (index + 1) * SLIM));
    const right = scaled(vectorAt(rotations.records, record[ROTATION], RIGHT), record[WIDTH]);
    const up = scaled(vectorAt(rotations.records, record[ROTATION], UP), record[HEIGHT]);
    drawn.set(slim.ids[index], {
      corners: cornersOf({ right, up, centre: record.slice(CENTRE, CENTRE + 3) }),
      way: 'slim',
    });
  }
  for (let index = 0; index < clusters.count; index++) {
    const [cluster, traits, firstRotation] = [NUMBER, TRAITS, FIRST_ROTATION].map(
      (part) => clusters.records[index * RECORD + part],
    );
    for (let member = 0; member < CLUSTER_SIZE; member++) {
      const slot = cluster * CLUSTER_SIZE + member;
      if (statics.ids[slot] === 0) continue;
      const isOwn = firstRotation >= 0 && !alwaysShare;
      const [across, along] = [RIGHT, UP].map((part) =>
        isOwn
          ? vectorAt(rotations.records, firstRotation + member, part)
          : vectorAt(clusters.records, index, part),
      );
      const turn = (a: number, b: number) => single(plus(scaled(across, a), along, b));
      let [right, up, centre] = [RIGHT, UP, CENTRE].map((part) => vectorAt(statics.records, slot, part));
      centre = single(plus(centre, vectorAt(clusters.records, index, CENTRE)));
      if (traits & TURNS) {
        centre = single(plus(centre, turn(right[2], up[2])));
        [right, up] = [turn(right[0], right[1]), turn(up[0], up[1])];
      }
      drawn.set(statics.ids[slot], {
        corners: cornersOf({ right, up, centre }),
        way: isOwn ? 'own rotation' : 'shared rotation',
      });
    }
  }
  return drawn;
}

/** Walks every cluster. `members` has an id once for each slot that holds it; `faults` lists broken bookkeeping. */
export function auditClusters(world: World) {
  const { statics } = getBillboardSets(world);
  const audit = { members: [] as number[], faults: [] as string[], clusters: 0, meanRadius: 0 };
  const { members, slots, spheres, counts } = statics.clusters;
  const { x, y, z } = getStores(world).Transform;
  const isInside = (eid: number, sphere: Float64Array, at: number) =>
    Math.hypot(x[eid] - sphere[at], y[eid] - sphere[at + 1], z[eid] - sphere[at + 2]) <=
    sphere[at + 3] * (1 + 1e-9);
  for (const region of statics.buckets.flatMap((bucket) => bucket.regions)) {
    for (const cluster of region.clusters) {
      const before = audit.members.length;
      for (let slot = cluster * CLUSTER_SIZE; slot < (cluster + 1) * CLUSTER_SIZE; slot++) {
        const eid = members.ids[slot];
        if (eid === 0) {
          if (members.records[slot * RECORD + OPACITY] !== 0)
            audit.faults.push(`slot ${slot}: empty, but shows`);
          continue;
        }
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
    slots: members.ids.length,
    buckets: statics.buckets.length,
    meanRadius: audit.meanRadius / statics.count,
  };
}
