import { removeEntity } from 'bitecs';
import { addBillboards, addMarker, Blend, Facing, getVisible, setCamera, touch } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { getDrawList } from '../../../systems/queue/draw-list.ts';
import { sliceBlended } from '../../../systems/queue/slices.ts';
import { getView } from '../../../systems/view/view.ts';
import { drawOrder, idsIn } from '../../support/inside.ts';
import { createRandom } from '../../support/random.ts';
import { createScene } from '../../support/world.ts';

const TREES = 24_000;
const SPOTS = 150;

/** A wood ahead of the camera. At some spots stand several billboards, which different buckets keep apart. */
function createWood(seed: number) {
  const scene = createScene({ fovY: 1.4, far: 5000 }, TREES + 2000);
  const random = createRandom(seed);
  const somewhere = () => [random(-900, 900), 0, random(-2000, -10)];
  const positions = Array.from({ length: TREES }, somewhere).flat();
  const trees = Array.from(addBillboards(scene.world, TREES, { positions, static: true }));
  const twins = Array.from({ length: SPOTS }, (_, spot) => {
    const position = somewhere();
    return [
      { static: true, size: 60, facing: Facing.AxisY },
      { static: false },
      { static: true, blend: Blend.Multiply },
      { static: spot % 2 === 0, sortBias: 0.01 },
      { static: spot % 3 === 0, sortBias: 0.02 },
    ].map((options) => scene.spawn({ position, ...options }));
  });
  // Sorted as if they were far, but near enough for a step to reorder them.
  for (let nth = 0; nth < 200; nth++)
    scene.spawn({ position: [random(-3, 3), 0, random(-9, -8)], sortBias: -1500, static: true });

  const { x, y, z } = scene.Transform;
  let eye = [0, 0, 0];
  const distanceOf = (eid: number) => Math.hypot(x[eid] - eye[0], y[eid] - eye[1], z[eid] - eye[2]);
  const keyOf = (eid: number) => Math.fround(distanceOf(eid) - scene.BlendMode.sortBias[eid]);

  /** Returns the order, and the worst pair's difference as a share of the farther one's distance. */
  function lookFrom(position: number[], yaw = 0) {
    eye = position;
    const target = [eye[0] + Math.sin(yaw), eye[1], eye[2] - Math.cos(yaw)];
    setCamera(scene.world, scene.camera, { position, target });
    const { ids } = drawOrder(scene.tick());
    let worst = 0;
    let nearest = ids[0];
    for (const eid of ids) {
      const farther = Math.max(distanceOf(eid), distanceOf(nearest));
      worst = Math.max(worst, (keyOf(eid) - keyOf(nearest)) / farther);
      if (keyOf(eid) < keyOf(nearest)) nearest = eid;
    }
    return { ids, worst };
  }

  const isExact = (ids: number[]) =>
    ids.every(
      (eid, place) => place === 0 || (keyOf(ids[place - 1]) - keyOf(eid) || eid - ids[place - 1]) > 0,
    );

  return { ...scene, random, somewhere, trees, twins, lookFrom, isExact };
}

test.each([0.02, 0.1])(
  'at %f a tick, only billboards within a thousandth swap, and never two at one spot',
  (speed) => {
    const wood = createWood(speed * 100);
    const { world, trees, random } = wood;
    let worstOfAll = 0;
    for (let tick = 0; tick < 30; tick++) {
      for (let change = 0; change < 5; change++) {
        removeEntity(world, trees.splice(Math.floor(random(0, trees.length)), 1)[0]);
        trees.push(wood.spawn({ position: wood.somewhere(), static: true }));
        const moved = trees[Math.floor(random(0, trees.length))];
        wood.Transform.z[moved] += random(-5, 5);
        touch(world, moved);
      }
      const { ids, worst } = wood.lookFrom([tick * speed, 2, 0], Math.sin(tick / 4) * 0.3);
      worstOfAll = Math.max(worstOfAll, worst);

      const places = new Map(ids.map((eid, place) => [eid, place]));
      expect(places.size).toBe(ids.length);
      expect(ids.length).toBe(getView(world).visible);
      expect(getVisible(world).filter((eid) => !places.has(eid))).toEqual([]);
      const twinPlaces = wood.twins.map((twins) => twins.flatMap((eid) => places.get(eid) ?? []));
      expect(twinPlaces).toEqual(twinPlaces.map((some) => some.toSorted((a, b) => a - b)));
    }
    // Above float32's rounding, so an order was kept.
    expect(worstOfAll).toBeGreaterThan(1e-4);
    expect(worstOfAll).toBeLessThan(1e-3);
  },
);

test.each([
  ['cuts to another place', [40, 2, 30], 0],
  ['cuts to another direction', [0.2, 2, 0], 0.6],
  ['stops', [0.15, 2, 0], 0],
])('the order is exact as soon as the camera %s', (_, position, yaw) => {
  const wood = createWood(7);
  const walk = [0, 0.05, 0.1, 0.15].map((x) => wood.lookFrom([x, 2, 0]));
  expect(wood.isExact(walk[3].ids)).toBe(false);
  expect(wood.isExact(wood.lookFrom(position, yaw).ids)).toBe(true);
});

test('the order stays exact while the camera only turns', () => {
  const wood = createWood(8);
  for (let tick = 0; tick < 12; tick++)
    expect(wood.isExact(wood.lookFrom([0, 2, 0], Math.sin(tick) * 0.2).ids)).toBe(true);
  expect(getView(wood.world).far.from).toBe(0);
});

test("a far marker's depth offset counts while the order is kept", () => {
  const wood = createWood(9);
  const marker = wood.spawn({ position: [0, 0, -1510] });
  addMarker(wood.world, marker, { depthOffset: 20 });
  const tree = wood.spawn({ position: [0, 0, -1500], static: true });
  for (const x of [0, 0.05, 0.1, 0.15]) {
    const { ids } = wood.lookFrom([x, 2, 0]);
    expect(ids.filter((eid) => eid === marker || eid === tree)).toEqual([tree, marker]);
  }
});

test("a host's transparent mesh doesn't part a Static billboard from a moving one at its spot", () => {
  const wood = createWood(10);
  const pair = [false, true].map((isStatic) => wood.spawn({ position: [0, 2, -1500], static: isStatic }));
  for (const z of [0, -0.05, -0.1, -0.15]) wood.lookFrom([0, 2, z]);
  const view = getView(wood.world);
  expect(view.far.eye[2]).toBeGreaterThan(-0.11);
  const list = getDrawList(view);
  // Between their depths from the far field's eye and from the camera.
  const [behind] = sliceBlended(list, view, [1499.87]).between;
  expect(idsIn(behind!, list.order, view)).toEqual(expect.arrayContaining(pair));
});
