import { addEntity, removeComponent, removeEntity } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import {
  addAttachment,
  addBillboard,
  addCamera,
  addDeclutter,
  addMarker,
  type BillboardOptions,
  type DeclutterOptions,
  Facing,
  getDeclutterStores,
  getStatistics,
  pick,
  pickRectangle,
  setCamera,
} from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { blankBake, createOrchard } from '../../support/orchard.ts';
import { createRandom } from '../../support/random.ts';
import { createScene } from '../../support/world.ts';

/** One unit is one pixel, and the tags are 10 by 10. */
function createMap(isStatic = false) {
  const scene = createScene({ orthoHeight: 100, position: [0, 0, 10] }, 3000);
  const plain = (x: number, z = 0, options: BillboardOptions = {}) =>
    scene.spawn({ position: [x, 0, z], size: 10, static: isStatic, ...options });
  function tag(x: number, z = 0, options: DeclutterOptions = {}, look: BillboardOptions = {}) {
    const eid = plain(x, z, look);
    addDeclutter(scene.world, eid, options);
    return eid;
  }
  function attach(eid: number, parent: number, offset = [0, 0, 0]) {
    addAttachment(scene.world, eid, { parent, offset });
    return eid;
  }
  return { ...scene, ...getDeclutterStores(scene.world), plain, tag, attach };
}

describe.each([false, true])('Static: %s', (isStatic) => {
  test('the higher priority shows, and of equals the nearer', () => {
    const { world, tag, plain, visible } = createMap(isStatic);
    const [, important] = [tag(-30, 5), tag(-25, 0, { priority: 0.5 })];
    const [, nearer] = [tag(30, 0), tag(25, 1)];
    const [alone, bystander] = [tag(0), plain(0, 5)];
    expect(visible()).toEqual([important, nearer, alone, bystander]);
    expect(getStatistics(world)).toEqual({ visible: 4, culled: 2, skipped: 0 });
  });

  test('what is hidden hides nothing and is not picked, and comes back when there is room', () => {
    const { world, tag, visible, Declutter } = createMap(isStatic);
    const [first, second, third] = [0, 7, 14].map((x) => tag(x, 0, { priority: -x }));
    expect(visible()).toEqual([first, third]);
    expect([pick(world, 57, 50), pickRectangle(world, 56, 0, 58, 100)]).toEqual([null, []]);
    removeEntity(world, first);
    expect(visible()).toEqual([second]);
    expect(pick(world, 57, 50)?.eid).toBe(second);
    removeComponent(world, third, Declutter);
    expect(visible()).toEqual([second, third]);
  });

  test('children go with their parent, down a chain, unless they show by themselves', () => {
    const { world, tag, plain, attach, visible, Declutter } = createMap(isStatic);
    const [winner, loser] = [tag(0, 0, { priority: 1 }), tag(5)];
    const child = attach(plain(0), loser, [0, 20, 0]);
    const grandchild = attach(tag(0, 0, { priority: 9 }), child, [0, 20, 0]);
    const free = plain(0);
    addAttachment(world, free, { parent: loser, offset: [0, -20, 0], fadeWithParent: false });
    expect(visible()).toEqual([winner, free]);
    addAttachment(world, child, { parent: winner });
    expect(visible()).toEqual([winner, child, grandchild, free]);
    addAttachment(world, child, { parent: loser });
    expect(visible()).toEqual([winner, free]);
    removeComponent(world, loser, Declutter);
    expect(visible()).toEqual([winner, loser, child, grandchild, free]);
    addDeclutter(world, loser);
    expect(visible()).toEqual([winner, free]);
    removeEntity(world, loser);
    expect(tag(5)).toBe(loser);
    expect(visible()).toEqual([winner, child, grandchild, free]);
  });

  test('a child that has it too never gives way to its parent, and gives way alone', () => {
    const { tag, attach, visible } = createMap(isStatic);
    const unit = tag(0);
    const name = attach(tag(0, 0, { priority: 1 }), unit, [8, 0, 0]);
    expect(visible()).toEqual([unit, name]);
    const rival = tag(16, 0, { priority: 2 });
    expect(visible()).toEqual([unit, rival]);
  });

  test("a name tag and bars at one point of a unit show and hide as one, and the unit's others compete", () => {
    const { world, tag, plain, attach, visible } = createMap(isStatic);
    const unit = plain(0);
    const parts = [0, 0, 8].map((up) => {
      const part = attach(tag(0), unit, [0, 20, 0]);
      addMarker(world, part, { pixelOffset: [0, up] });
      return part;
    });
    const runnerUp = attach(tag(0), unit, [3, 20, -1]);
    attach(tag(0, 0, { priority: -1 }), unit, [0, 20, 0]);
    expect(visible()).toEqual([unit, ...parts]);
    const rival = tag(0, 0, { priority: 1 }, { position: [0, 36, 0] });
    expect(visible()).toEqual([unit, runnerUp, rival]);
  });

  test('each camera has its own answer', () => {
    const { world, tag, visible, camera } = createMap(isStatic);
    const [front, back] = [tag(0, 0), tag(0, -20)];
    const viewport = { width: 100, height: 100 };
    const [behind, beside] = [addEntity(world), addEntity(world)];
    addCamera(world, behind, { viewport, position: [0, 0, -50], target: [0, 0, 0] });
    addCamera(world, beside, { viewport, position: [50, 0, -10], target: [0, 0, -10] });
    expect([camera, behind, beside].map((eye) => visible(eye))).toEqual([[front], [back], [front, back]]);
  });

  test.each([
    ['priority', NaN],
    ['priority', Infinity],
    ['padding', NaN],
    ['padding', -1],
  ] as const)(
    'a %s of %d is refused by the call, and hides one billboard if it is written',
    (name, value) => {
      const { world, tag, plain, visible, Declutter } = createMap(isStatic);
      const [bad, behind, other] = [tag(0, 1), tag(1), plain(1)];
      expect(() => addDeclutter(world, [other, bad], { priority: -5, [name]: value })).toThrow(name);
      expect(visible()).toEqual([bad, other]);
      Declutter[name][bad] = value;
      expect(visible()).toEqual([behind, other]);
      expect(getStatistics(world)).toEqual({ visible: 2, culled: 0, skipped: 1 });
    },
  );

  test('a crowd is thinned as comparing every pair would', () => {
    const { tag, visible } = createMap(isStatic);
    const random = createRandom(5);
    const crowd = Array.from({ length: 2000 }, (_, nth) => {
      const [x, y, z] = [random(-49, 49), random(-49, 49), random(-50, 0)];
      const [width, height] = nth % 200 ? [random(0.5, 6), random(0.5, 2)] : [random(5, 40), random(5, 40)];
      const [priority, padding] = [Math.floor(random(0, 4)), nth % 3 ? 0 : 0.5];
      const eid = tag(0, 0, { priority, padding }, { position: [x, y, z], size: [width, height] });
      return { eid, x, y, z, priority, across: width / 2 + padding, along: height / 2 + padding };
    });
    const shown: typeof crowd = [];
    for (const a of crowd.sort((a, b) => b.priority - a.priority || b.z - a.z)) {
      const overlaps = (b: typeof a) =>
        Math.abs(a.x - b.x) < a.across + b.across - 0.01 && Math.abs(a.y - b.y) < a.along + b.along - 0.01;
      if (!shown.some(overlaps)) shown.push(a);
    }
    const expected = shown.map(({ eid }) => eid).sort((a, b) => a - b);
    expect(expected.length).toBeGreaterThan(300);
    for (let tick = 0; tick < 3; tick++) expect(visible()).toEqual(expected);
  });
});

test.each([1, 2])('boxes may touch, and padding is in CSS pixels (pixel ratio %d)', (pixelRatio) => {
  const countShown = (padding: number, apart: number) => {
    const { world, camera, tag, visible } = createMap();
    setCamera(world, camera, { pixelRatio });
    for (const x of [0, apart]) tag(x, 0, { padding });
    return visible().length;
  };
  const padded = 10 + 6 * pixelRatio;
  expect([countShown(0, 10), countShown(0, 9.9), countShown(3, padded), countShown(3, padded - 0.1)]).toEqual(
    [2, 1, 2, 1],
  );
});

test('any padding can clear the whole screen', () => {
  const { tag, visible } = createMap();
  const title = tag(-45, 0, { priority: 1, padding: 3e38 });
  for (const x of [0, 45]) tag(x);
  expect(visible()).toEqual([title]);
});

test('the box follows pivot and roll', () => {
  const { world, tag, visible } = createMap();
  const pole = tag(0, 1, {}, { size: [2, 30], pivot: [0.5, 0] });
  const sign = tag(-30);
  expect(visible()).toEqual([pole, sign]);
  addBillboard(world, pole, { roll: Math.PI / 2 });
  expect(visible()).toEqual([pole]);
});

test("a billboard that can't be seen takes no room", () => {
  const { world, camera, tag, visible } = createMap();
  setCamera(world, camera, { fovY: 1, layers: 1 });
  const shown = tag(0, -20);
  tag(0, 0, { priority: 1 }, { opacity: 0 });
  tag(0, 0, { priority: 1 }, { layers: 2 });
  tag(0, 20, { priority: 1 });
  const floor = { facing: Facing.None, size: 50, position: [0, -30, 0], rotation: [-1, 0, 0, 1] };
  tag(0, 0, { priority: 1 }, floor);
  expect(visible()).toContain(shown);
});

test("equals don't take turns under a camera that sways", () => {
  const { world, camera, tag, visible } = createMap();
  setCamera(world, camera, { fovY: 1 });
  const ids = [tag(-2, -40), tag(2, -40), tag(0, -40, {}, { position: [0, 2, -40] })];
  const answers = Array.from({ length: 200 }, (_, tick) => {
    setCamera(world, camera, { position: [3 * Math.sin(tick / 9), 3 * Math.cos(tick / 7), 10] });
    return visible().join();
  });
  expect([...new Set(answers)]).toEqual([`${ids[2]}`]);
  addBillboard(world, ids[0], { position: [-2, 0, -37] });
  expect(visible()).toEqual([ids[0]]);
});

test("snapped markers that barely touch don't blink under a slow pan", () => {
  const { world, camera, tag, visible } = createMap();
  const ids = [tag(0), tag(9.5)];
  addMarker(world, ids, { inPixels: true, snap: true });
  const counts = Array.from({ length: 100 }, (_, tick) => {
    setCamera(world, camera, { position: [tick / 13, 0, 10] });
    return visible().length;
  });
  expect(counts.join('')).toMatch(/^2*1+$/);
  addBillboard(world, ids[1], { position: [13, 0, 0] });
  expect(visible()).toEqual(ids);
});

test('a loaded snapshot is thinned in the same way', () => {
  const [saved, loaded] = [createMap(), createMap()];
  const componentsOf = ({ Transform, Billboard, Declutter }: typeof saved) => [
    Transform,
    Billboard,
    Declutter,
  ];
  const ids = [saved.tag(0, 1), saved.tag(12, 0, { priority: 1, padding: 3 }), saved.tag(-30)];
  const snapshot = createSnapshotSerializer(saved.world, componentsOf(saved), new ArrayBuffer(1e4))(ids);
  const newIds = createSnapshotDeserializer(loaded.world, componentsOf(loaded))(snapshot);
  expect(loaded.visible()).toEqual([newIds.get(ids[1]), newIds.get(ids[2])]);
});

test.each([false, true])(
  'impostors give way too, and a hidden one needs no tile (Static: %s)',
  (isStatic) => {
    const { world, species, plant, step, visible } = createOrchard();
    const [baked, dynamic] = [species({ bake: blankBake() }), species()];
    const ids = [baked, dynamic, baked].map((kind, nth) =>
      plant({ species: kind, position: [0, 0, -100 - 50 * nth], static: isStatic }),
    );
    addDeclutter(world, ids);
    const tilesOf = () => step().cells;
    expect([tilesOf(), visible()]).toEqual([0, [ids[0]]]);
    addDeclutter(world, ids[1], { priority: 1 });
    expect([tilesOf(), visible()]).toEqual([1, [ids[1]]]);
  },
);
