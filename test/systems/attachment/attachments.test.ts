import {
  addComponent,
  addEntity,
  createWorld,
  entityExists,
  observe,
  onRemove,
  removeComponent,
  removeEntity,
  set,
} from 'bitecs';
import {
  addAttachment,
  addBillboard,
  addCamera,
  createBillboardSystem,
  getAttachmentStores,
  getStatistics,
  getVisible,
  setCamera,
  setupBillboards,
  touch,
} from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { createRandom } from '../../support/random.ts';
import { createScene, expectNear } from '../../support/world.ts';

const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

test("the parent's rotation and scale move the offset and leave the quad square", () => {
  const { world, spawn, basis } = createScene({ position: [0, 0, 10] });
  const [parent, child] = [spawn({ rotation: QUARTER_TURN, scale: [2, 1, 1] }), spawn()];
  addAttachment(world, child, { parent, offset: [1, 0, 0] });
  const { right, up, centre } = basis(child);
  expectNear([...centre, ...right, ...up], [0, 0, -2, 1, 0, 0, 0, 1, 0]);
});

test('rotations add up along a chain, unless a link follows the position alone', () => {
  const { world, spawn, basis } = createScene();
  const [hand, upright, arm] = [spawn(), spawn(), spawn()];
  const body = spawn({ rotation: QUARTER_TURN.map((part) => part * 3) });
  addAttachment(world, arm, { parent: body, offset: [1, 0, 0], rotation: QUARTER_TURN });
  addAttachment(world, hand, { parent: arm, offset: [1, 0, 0] });
  addAttachment(world, upright, { parent: arm, offset: [1, 0, 0], turns: false });
  expectNear(basis(hand).centre, [-1, 0, -1]);
  expectNear(basis(upright).centre, [1, 0, -1]);
});

test('a long chain in any order of ids arrives in one tick', () => {
  const { world, spawn, basis, Transform } = createScene({}, 20_010);
  const random = createRandom(1);
  const ids = Array.from({ length: 20_000 }, () => [spawn(), random()])
    .sort((a, b) => a[1] - b[1])
    .map(([eid]) => eid);
  for (let link = 1; link < ids.length; link++)
    addAttachment(world, ids[link], { parent: ids[link - 1], offset: [1, 0, 0] });
  Transform.y[ids[0]] = 7;
  expectNear(basis(ids.at(-1)!).centre, [19_999, 7, 0]);
});

test('a call is refused exactly if it would close a cycle', () => {
  const { world, spawn } = createScene();
  const { Attachment } = getAttachmentStores(world);
  const random = createRandom(2);
  const ids = Array.from({ length: 12 }, () => spawn());
  const anyone = () => ids[Math.floor(random(0, ids.length))];
  const leadsTo = (from: number, to: number): boolean =>
    from === to || (from !== 0 && leadsTo(Attachment.parent[from], to));
  for (let call = 0; call < 2000; call++) {
    const [child, parent] = [anyone(), anyone()];
    const attach = () => addAttachment(world, child, { parent });
    if (leadsTo(parent, child)) expect(attach).toThrow('cycle');
    else attach();
    if (random() < 0.2) removeComponent(world, anyone(), Attachment);
  }
});

test('a list is attached whole, or not at all', () => {
  const { world, spawn, tick, Transform } = createScene();
  const [parent, a, b] = [spawn({ position: [3, 0, 0] }), spawn(), spawn()];
  expect(() => addAttachment(world, [a, parent], { parent })).toThrow('cycle');
  tick();
  expect(Transform.x[a]).toBe(0);
  addAttachment(world, [a, b], { parent });
  tick();
  expect([Transform.x[a], Transform.x[b]]).toEqual([3, 3]);
});

test('a cycle is refused by the call, and reported by the tick if it is written directly', () => {
  const { world, spawn, tick, Transform } = createScene();
  const [a, b, c] = [spawn(), spawn(), spawn()];
  addAttachment(world, b, { parent: a });
  addAttachment(world, c, { parent: b });
  expect(() => addAttachment(world, a, { parent: c })).toThrow(`cycle: ${a} → ${c} → ${b} → ${a}`);
  expect(() => addAttachment(world, a, { parent: a })).toThrow('cycle');
  const { Attachment } = getAttachmentStores(world);
  Attachment.parent[b] = c;
  expect(tick).toThrow(`cycle: ${b} → ${c} → ${b}`);
  Attachment.parent[b] = a;
  Transform.x[a] = 4;
  tick();
  expect(Transform.x[c]).toBe(4);
});

test.each(['a call', 'set()', 'a write after adding'])(
  "a child attached by %s never follows the next owner of its parent's id",
  (way) => {
    const { world, spawn, basis } = createScene();
    const { Attachment } = getAttachmentStores(world);
    const [parent, child, other] = [spawn(), spawn({ position: [1, 2, 3] }), spawn()];
    if (way === 'a call') addAttachment(world, child, { parent });
    else addComponent(world, child, way === 'set()' ? set(Attachment, { parent }) : Attachment);
    Attachment.parent[child] = parent;
    removeEntity(world, parent);
    expect(spawn({ position: [9, 9, 9] })).toBe(parent);
    addAttachment(world, other, { parent });
    expectNear(basis(child).centre, [1, 2, 3]);
    expectNear(basis(other).centre, [9, 9, 9]);
  },
);

test('a child that has moved to another parent outlives the first', () => {
  const { world, spawn, basis } = createScene();
  const [first, second, child] = [spawn(), spawn({ position: [5, 0, 0] }), spawn()];
  addAttachment(world, child, { parent: first, removeWithParent: true });
  getAttachmentStores(world).Attachment.parent[child] = second;
  removeEntity(world, first);
  expectNear(basis(child).centre, [5, 0, 0]);
});

test('removeWithParent takes a whole chain in one tick, and spares whoever has reused an id', () => {
  const { world, spawn, tick } = createScene();
  const [leaf, bar, early, kept, unit] = [spawn(), spawn(), spawn(), spawn(), spawn()];
  for (const [child, parent] of [
    [bar, unit],
    [leaf, bar],
    [early, unit],
  ])
    addAttachment(world, child, { parent, removeWithParent: true });
  addAttachment(world, kept, { parent: leaf });
  removeEntity(world, unit);
  removeEntity(world, early);
  expect(spawn()).toBe(early);
  tick();
  expect([leaf, bar, early, kept].map((eid) => entityExists(world, eid))).toEqual([false, false, true, true]);
});

test('a Static child comes into view with its parent', () => {
  const { world, spawn, visible, Transform } = createScene();
  const [parent, child] = [spawn({ position: [0, 0, 900] }), spawn({ static: true })];
  addAttachment(world, child, { parent });
  expect(visible()).toEqual([]);
  Transform.z[parent] = -900;
  expect(visible()).toEqual([parent, child]);
});

test('a camera rides its parent in the same tick', () => {
  const { world, camera, spawn, visible } = createScene();
  const car = spawn({ position: [100, 0, 0], rotation: QUARTER_TURN, layers: 0 });
  const [ahead] = [spawn({ position: [90, 0, 0] }), spawn({ position: [100, 0, -10] })];
  addAttachment(world, camera, { parent: car });
  expect(visible()).toEqual([ahead]);
});

test("a child stays before a camera, also one that runs on the host's view matrix", () => {
  const { world, camera, spawn, basis } = createScene({ position: [5, 0, 0], target: [0, 0, 0] });
  const sight = spawn();
  addAttachment(world, sight, { parent: camera, offset: [0, 0, -2] });
  expectNear(basis(sight).centre, [3, 0, 0]);
  const view = mat4.create();
  setCamera(world, camera, { view });
  mat4.lookAt(view, [0, 1, -8], [0, 1, 0], [0, 1, 0]);
  expectNear(basis(sight).centre, [0, 1, -6]);
});

test("it reads and writes the host's own position columns", () => {
  const world = createWorld();
  const Position = { x: new Float32Array(9), y: new Float32Array(9), z: new Float32Array(9) };
  const unit = addEntity(world, Position);
  setupBillboards(world, { capacity: 9, transform: { component: Position, ...Position } });
  addCamera(world, addEntity(world), { viewport: { width: 9, height: 9 } });
  const bar = addEntity(world);
  addBillboard(world, bar);
  addAttachment(world, bar, { parent: unit, offset: [0, 2, 0], removeWithParent: true });
  const BillboardSystem = createBillboardSystem(world);
  Position.z[unit] = -20;
  expect(getVisible(BillboardSystem(world))).toEqual([bar]);
  expect([Position.y[bar], Position.z[bar]]).toEqual([2, -20]);
  removeEntity(world, unit);
  expect(getVisible(BillboardSystem(world))).toEqual([]);
});

test.each([
  ['offsetY', NaN],
  ['parent', 900],
  ['parent', 1e9],
] as const)('a %s of %d hides that child alone, until it is put right', (column, value) => {
  const { world, spawn, visible } = createScene();
  const [parent, child] = [spawn({ position: [0, 0, -5] }), spawn()];
  addAttachment(world, child, { parent });
  const values = getAttachmentStores(world).Attachment[column];
  const before = values[child];
  values[child] = value;
  expect(visible()).toEqual([parent]);
  expect(getStatistics(world).skipped).toBe(1);
  values[child] = before;
  expect(visible()).toEqual([parent, child]);
});

test('a parent must exist and have a position', () => {
  const { world, spawn } = createScene();
  expect(() => addAttachment(world, spawn(), { parent: 500 })).toThrow('Entity 500 does not exist');
  expect(() => addAttachment(world, spawn(), { parent: addEntity(world) })).toThrow('has no position');
  expect(() => addAttachment(world, spawn(), { parent: 0 })).toThrow('needs a parent');
});

test('a child that has lost its position leaves none to the next owner of its id', () => {
  const { world, spawn, tick, Transform } = createScene();
  const [parent, child] = [spawn({ position: [7, 0, 0] }), spawn()];
  addAttachment(world, child, { parent });
  removeComponent(world, child, Transform);
  tick();
  removeEntity(world, child);
  expect(spawn()).toBe(child);
  expect(Transform.x[child]).toBe(0);
});

test('what hangs on a camera shows although the body that the camera rides is hidden', () => {
  const { world, camera, spawn, visible } = createScene();
  const [body, hat, sight] = [spawn({ layers: 0 }), spawn(), spawn()];
  addAttachment(world, camera, { parent: body });
  addAttachment(world, hat, { parent: body, offset: [0, 0, -2] });
  addAttachment(world, sight, { parent: camera, offset: [0, 0, -2] });
  expect(visible()).toEqual([sight]);
  expect(getStatistics(world)).toEqual({ visible: 1, culled: 2, skipped: 0 });
});

test('Static families end up where moving ones do, whatever happens to them', () => {
  const [mixed, moving] = [true, false].map((usesStatic) => {
    const { world, spawn, visible, Transform } = createScene({ position: [0, 0, 900] });
    const { Attachment } = getAttachmentStores(world);
    const random = createRandom(4);
    const below = (count: number) => Math.floor(random(0, count));
    const isStatic = () => random() < 0.85 && usesStatic;
    const ids = Array.from({ length: 40 }, () => spawn({ static: isStatic() }));
    const changes = [
      (eid: number, parent: number) => addAttachment(world, eid, { parent, offset: [1, below(3), 0] }),
      (eid: number, parent: number) => addAttachment(world, eid, { parent, fadeWithParent: random() < 0.8 }),
      (eid: number, parent: number) => addComponent(world, eid, set(Attachment, { parent, offsetY: 2 })),
      (eid: number) => addBillboard(world, eid, { position: [below(9), 0, 0], layers: below(4) }),
      (eid: number) => addBillboard(world, eid, { static: isStatic() }),
      (eid: number) => removeComponent(world, eid, Attachment),
      (eid: number) => (removeEntity(world, eid), spawn({ static: isStatic() })),
      (eid: number) => ((Transform.y[eid] += 1), touch(world, eid)),
    ];
    return Array.from({ length: 1500 }, () => {
      for (let count = below(3); count > 0; count--) {
        // A parent with a lower id can't close a cycle.
        const child = 1 + below(ids.length - 1);
        changes[below(changes.length)](ids[child], ids[Math.max(child - 1 - below(3), 0)]);
      }
      return [visible(), ids.map((eid) => [Transform.x[eid], Transform.y[eid]])].join();
    });
  });
  expect(mixed).toEqual(moving);
});

test.each([false, true])(
  'a child follows a parent that an observer moves during the tick (Static: %s)',
  (isStatic) => {
    const { world, spawn, tick, Transform, Billboard } = createScene();
    const [parent, child, owner, part] = [isStatic, isStatic, false, false].map((still) =>
      spawn({ static: still }),
    );
    addAttachment(world, child, { parent });
    addAttachment(world, part, { parent: owner, removeWithParent: true });
    tick();
    removeEntity(tick(), owner);
    observe(world, onRemove(Billboard), () => addBillboard(world, parent, { position: [5, 0, 0] }));
    tick();
    expect(Transform.x[child]).toBe(5);
  },
);

test.each([false, true])('a child follows a parent that becomes a camera (Static: %s)', (isStatic) => {
  const { world, spawn, tick, Transform } = createScene();
  const [parent, child] = [spawn({ static: isStatic }), spawn({ static: isStatic })];
  addAttachment(world, child, { parent });
  tick();
  addCamera(tick(), parent, { position: [7, 0, 0], viewport: { width: 9, height: 9 } });
  tick();
  expect(Transform.x[child]).toBe(7);
});
