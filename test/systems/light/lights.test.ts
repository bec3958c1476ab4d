import { addEntity, hasComponent } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import { addAttachment, addLight, getLightStores, setCamera } from 'bitecs-billboards';
import { vec4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { MOST_LIGHTS } from '../../../systems/view/lights.ts';
import { getView } from '../../../systems/view/view.ts';
import { rowOf } from '../../support/snapshot.ts';
import { createScene } from '../../support/world.ts';

function createLitScene() {
  const scene = createScene();
  function light(options: Parameters<typeof addLight>[2]) {
    const eid = addEntity(scene.world);
    addLight(scene.world, eid, options);
    return eid;
  }
  return { ...scene, light, chosen: () => getView(scene.tick()).lights! };
}

test('of hundreds, the 16 that matter most shine in full, and those out of sight take no place', () => {
  const { light, chosen } = createLitScene();
  for (let nth = 300; nth > 0; nth--)
    for (const side of [-1, 1]) light({ position: [0, 0, side * (5 + nth)], range: 3 });
  expect(chosen().slice(0, 16)).toEqual(
    Array.from({ length: 16 }, (_, nth) => ({ ball: [0, 0, -6 - nth, 3], color: [1, 1, 1] })),
  );
});

test('no light pops as the camera walks through them', () => {
  const { world, camera, light, chosen } = createLitScene();
  // Each is known by its range.
  for (let nth = 0; nth < 300; nth++)
    light({ position: [((nth * 37) % 41) - 20, 0, -nth / 3], range: 4 + nth / 1024 });
  /** The light's falloff where the view comes nearest to it. */
  function mostInView([x, y, z, range]: number[]) {
    const { planes } = getView(world);
    const outside = [0, 4, 8, 12, 16].map((at) => -vec4.dot(planes.subarray(at), [x, y, z, 1]));
    return (1 - (Math.max(0, ...outside) / range) ** 2) ** 2;
  }
  let before: Map<number, number> | undefined;
  const seen = new Set<number>();
  let largestStep = 0;
  for (let z = 0; z > -40; z -= 0.01) {
    setCamera(world, camera, { position: [0, 1, z] });
    const now = new Map(chosen().map(({ ball, color }) => [ball[3], color[0] * mostInView(ball)]));
    for (const id of now.keys()) seen.add(id);
    for (const id of before ? [...now.keys(), ...before.keys()] : [])
      largestStep = Math.max(largestStep, Math.abs((now.get(id) ?? 0) - (before?.get(id) ?? 0)));
    before = now;
  }
  expect(seen.size).toBeGreaterThan(2 * MOST_LIGHTS);
  expect(largestStep).toBeLessThan(0.06);
});

test.each([Number.NaN, Infinity, -1])('%f in a store drops that light alone', (bad) => {
  const { world, Transform, light, chosen } = createLitScene();
  const [eid] = [light({ position: [0, 0, -5] }), light({ position: [0, 0, -7] })];
  const columns = [...Object.values(getLightStores(world).Light), ...(bad === -1 ? [] : [Transform.x])];
  for (const column of columns) {
    const good = column[eid];
    column[eid] = bad;
    expect(chosen()).toEqual([{ ball: [0, 0, -7, 10], color: [1, 1, 1] }]);
    column[eid] = good;
  }
});

test('a light can be attached, and a list takes one call', () => {
  const { world, spawn, chosen } = createLitScene();
  const [bearer, torch] = [spawn({ position: [0, 0, -5] }), addEntity(world)];
  addLight(world, [bearer, torch], { range: 2 });
  addAttachment(world, torch, { parent: bearer, offset: [1, 0, 0] });
  expect(chosen().map(({ ball }) => ball)).toEqual([
    [0, 0, -5, 2],
    [1, 0, -5, 2],
  ]);
});

test('a light saves and loads, with its columns in their order', () => {
  const [played, fresh] = [createLitScene(), createLitScene()];
  const eid = played.light({ position: [1, 2, -9], color: [1, 0.5, 0.25], intensity: 2, range: 7 });
  const [from, to] = [played, fresh].map(({ world, Transform }) => [Transform, getLightStores(world).Light]);
  const ids = createSnapshotDeserializer(
    fresh.world,
    to,
  )(createSnapshotSerializer(played.world, from, new ArrayBuffer(1000))());
  expect(Object.values(rowOf(to[1], ids.get(eid)!))).toEqual([1, 0.5, 0.25, 2, 7]);
  expect(fresh.chosen()).toEqual([{ ball: [1, 2, -9, 7], color: [2, 1, 0.5] }]);
});

test.each<[object, RegExp]>([
  [{ colour: [1, 1, 1] }, /no option "colour"/],
  [{ color: [1, -1, 1] }, /color\[1\] is -1/],
  [{ intensity: Number.NaN }, /intensity is NaN/],
  [{ range: 0 }, /range is 0/],
  [{ position: [1, 2] }, /position has 2 numbers/],
])('%j is refused, and changes nothing', (options, message) => {
  const { world, Transform } = createScene();
  const eid = addEntity(world);
  expect(() => addLight(world, eid, { position: [1, 2, 3], ...options })).toThrow(message);
  expect([hasComponent(world, eid, getLightStores(world).Light), Transform.x[eid]]).toEqual([false, 0]);
});
