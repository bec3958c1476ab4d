import {
  addBillboard,
  addBillboards,
  addMaterial,
  Blend,
  Facing,
  removeBillboards,
  setCamera,
  setWind,
  touch,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createClusters, PACKED_SIZE, reserveClusters } from '../../../systems/statics/clusters.ts';
import { CENTRE, RECORD } from '../../../systems/view/record.ts';
import { clusterOf } from '../../../systems/view/static-records.ts';
import { getView } from '../../../systems/view/view.ts';
import { auditClusters } from '../../support/inside.ts';
import { createRandom } from '../../support/random.ts';
import { createScene } from '../../support/world.ts';

const COUNT = 6000;

/** Static billboards under a camera that sees them all. */
function createStream(placeAt: (random: ReturnType<typeof createRandom>, nth: number) => number[]) {
  const scene = createScene({ position: [0, 0, 5000], orthoHeight: 1e6 }, 2 * COUNT);
  const random = createRandom(5);
  const live: number[] = [];
  let made = 0;

  function add(count: number) {
    const positions = Array.from({ length: count }, () => placeAt(random, made++)).flat();
    live.push(...addBillboards(scene.world, count, { positions, facing: Facing.AxisY, static: true }));
  }
  const anyPlace = () => Math.floor(random(0, live.length));
  const remove = (count: number, placeOf = anyPlace) =>
    removeBillboards(
      scene.world,
      Array.from({ length: count }, () => live.splice(placeOf(), 1)[0]),
    );

  /** Ticks, and checks that each billboard is in exactly one slot and is seen once. */
  function audit() {
    const expected = live.toSorted((a, b) => a - b).join();
    expect(scene.visible().join()).toBe(expected);
    const { members, faults, ...sizes } = auditClusters(scene.world);
    expect(faults).toEqual([]);
    expect(members.join()).toBe(expected);
    return sizes;
  }
  add(COUNT);
  return { ...scene, random, live, add, remove, anyPlace, audit, fresh: audit() };
}

const field: Parameters<typeof createStream>[0] = (random) => [random(-500, 500), random(-500, 500), 0];

const CHURNS = {
  'at random': { placeAt: field, oldestFirst: false },
  'along a moving strip': {
    placeAt: ((random, nth) => [nth / 6, random(-500, 500), 0]) as typeof field,
    oldestFirst: true,
  },
  'all at one spot': { placeAt: () => [1, 2, 3], oldestFirst: false },
  'in clumps that come and go': {
    placeAt: ((random, nth) => [
      (Math.floor(nth / 500) % 17) * 900 + random(0, 30),
      random(0, 30),
      0,
    ]) as typeof field,
    oldestFirst: true,
  },
};

test.each(Object.entries(CHURNS))(
  'ten turnovers %s leave the clusters as few and tight as they began',
  (_, churn) => {
    const stream = createStream(churn.placeAt);
    for (let tick = 1; tick <= 400; tick++) {
      stream.remove(150, churn.oldestFirst ? () => 0 : undefined);
      stream.add(150);
      stream.tick();
      if (tick % 40) continue;
      const { clusters, slots, meanRadius } = stream.audit();
      expect(clusters).toBeLessThan(stream.fresh.clusters * 1.5);
      expect(slots).toBeLessThanOrEqual(stream.fresh.slots * 1.5);
      expect(meanRadius).toBeLessThanOrEqual(stream.fresh.meanRadius * 2);
    }
  },
);

test('ticks without changes make the clusters tight again', () => {
  const stream = createStream(field);
  for (let tick = 0; tick < 400; tick++) {
    stream.remove(150);
    stream.add(150);
    stream.tick();
  }
  expect(stream.audit().meanRadius).toBeGreaterThan(stream.fresh.meanRadius * 1.05);
  for (let tick = 0; tick < 20; tick++) stream.tick();
  expect(stream.audit().meanRadius).toBeLessThan(stream.fresh.meanRadius * 1.05);
});

test('a mass removal frees its clusters, and planting again reuses them', () => {
  const stream = createStream(field);
  for (let round = 0; round < 4; round++) {
    stream.remove(COUNT - 200);
    expect(stream.audit().clusters).toBeLessThan(10);
    stream.remove(200);
    expect(stream.audit()).toMatchObject({ clusters: 0, buckets: 0 });
    stream.add(COUNT);
    expect(stream.audit().slots).toBeLessThanOrEqual(stream.fresh.slots);
  }
});

test.each([0.5, 30, 2000])('billboards that are touched after moves of %d stay in one slot each', (step) => {
  const stream = createStream(field);
  const { x, y } = stream.Transform;
  for (let tick = 1; tick <= 100; tick++) {
    for (let nth = 0; nth < 200; nth++) {
      const eid = stream.live[stream.anyPlace()];
      x[eid] += stream.random(-step, step);
      y[eid] += stream.random(-step, step);
      touch(stream.world, eid);
    }
    stream.tick();
    if (tick % 20 === 0) expect(stream.audit().clusters).toBeLessThan(stream.fresh.clusters * 1.5);
  }
});

test('billboards that change facing, blend mode, size or layers stay in one slot each', () => {
  const stream = createStream(field);
  const below = (count: number) => Math.floor(stream.random(0, count));
  for (let tick = 1; tick <= 60; tick++) {
    for (let nth = 0; nth < 200; nth++) {
      const change = [
        { facing: below(9) },
        { blend: below(11) },
        { size: 10 ** below(3) },
        { layers: 1 + below(3) },
      ];
      addBillboard(stream.world, stream.live[stream.anyPlace()], change[below(4)] as object);
    }
    stream.tick();
    if (tick % 10 === 0) expect(stream.audit().clusters).toBeLessThan(stream.fresh.clusters * 3);
  }
});

test('thousands of different axes and layers make few buckets, and layers still hide', () => {
  const stream = createStream(field);
  for (const eid of stream.live)
    addBillboard(stream.world, eid, {
      facing: Facing.Axis,
      axis: [eid % 2 && stream.random(), 1, 0],
      layers: eid,
    });
  const { buckets, clusters } = stream.audit();
  expect(buckets).toBeLessThan(110);
  expect(clusters).toBeLessThan(stream.fresh.clusters * 3);
  setCamera(stream.world, stream.camera, { layers: 4 });
  expect(stream.visible()).toEqual(stream.live.filter((eid) => eid & 4));
});

test('solid Static billboards at one spot share a cluster, with the one that should show first', () => {
  const { world, tick } = createScene({ position: [0, 0, 5000] }, 2 * COUNT);
  const positions = Array.from({ length: 3000 }, (_, nth) => [nth % 50, 0, Math.floor(nth / 50)]);
  const plant = (some: number[][]) =>
    addBillboards(world, some.length, { positions: some.flat(), blend: Blend.Cutout, static: true });
  const [bodies, hats] = [plant(positions), plant(positions)];
  tick();
  const feathers = [0, 1, 2].flatMap((round) => {
    const ids = plant(positions.slice(round * 40, round * 40 + 40));
    tick();
    return [...ids];
  });
  const slotOf = (eid: number) => getView(world).statics.ids.indexOf(eid);
  positions.forEach((_, nth) => {
    const slots = [feathers[nth], hats[nth], bodies[nth]].filter(Boolean).map(slotOf);
    expect(new Set(slots.map(clusterOf)).size).toBe(1);
    expect(slots).toEqual(slots.toSorted((a, b) => a - b));
  });
});

test('a solid billboard that joins another at its spot moves only their cluster, and is drawn first', () => {
  const { world, tick } = createScene({ position: [0, 0, 5000], orthoHeight: 1e6 }, 2 * COUNT);
  const random = createRandom(2);
  const positions = Array.from({ length: COUNT }, () => field(random, 0));
  const solid = { blend: Blend.Cutout, facing: Facing.AxisY, static: true };
  const ids = addBillboards(world, COUNT, { ...solid, positions: positions.flat() });
  tick();
  const { statics } = getView(world);
  for (let round = 0; round < 8; round++) {
    const [twin] = addBillboards(world, 1, { ...solid, positions: positions[0] });
    tick();
    expect(statics.slotVersions.filter((version) => version === statics.version).length).toBeLessThan(128);
    const [slot, older] = [statics.ids.indexOf(twin), statics.ids.indexOf(ids[0])];
    expect(clusterOf(slot)).toBe(clusterOf(older));
    expect(slot).toBeLessThan(older);
  }
  expect(auditClusters(world).faults).toEqual([]);
});

test('a cluster that once reached far leaves no rounding in its members', () => {
  const { world, tick } = createScene({ position: [0, 0, 10] });
  const sign = { size: [1, 1.3], pivot: [0.5, 0], facing: Facing.None, static: true };
  const [near, parked] = addBillboards(world, 2, { ...sign, positions: [0, 0, 0, 0, -1e9, 0] });
  tick();
  removeBillboards(world, [parked]);
  addBillboards(world, 3, { ...sign, positions: [1, 0, 0, 2, 0, 0, 3, 0, 0] });
  tick();
  const { statics } = getView(world);
  expect(statics.records[statics.ids.indexOf(near) * RECORD + CENTRE + 1]).toBeCloseTo(0.65, 5);
});

test('a large world that fills up makes room for the last time when it is a quarter full', () => {
  const clusters = createClusters(140_000);
  const sizes = new Set();
  for (let count = 40_000; count < 140_000; count += 1000) {
    reserveClusters(clusters, count / PACKED_SIZE);
    sizes.add(clusters.counts.length);
  }
  expect(sizes.size).toBe(2);
});

test('a Static billboard that the wind bends into view is visible, as a moving one is', () => {
  const { world, visible } = createScene({ position: [0, 0, 10], orthoHeight: 4 });
  setWind(world, { strength: 3 });
  const ids = [false, true].flatMap((isStatic) => [
    ...addBillboards(world, 1, { positions: [0, -4, 0], static: isStatic }),
  ]);
  expect(visible()).toEqual([]);
  addMaterial(world, ids, { sway: 1 });
  expect(visible()).toEqual(ids);
});
