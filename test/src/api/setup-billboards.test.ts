import { addComponent, addEntity, createWorld, removeComponent, removeEntity } from 'bitecs';
import {
  addBillboard,
  addCamera,
  addLabel,
  createBillboardSystem,
  Facing,
  getBillboardMatrix,
  getLabelStores,
  getVisible,
  setupBillboards,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createScene, expectNear } from '../../support/world.ts';

function createGame(Column: typeof Float32Array | typeof Float64Array, more: Record<string, number> = {}) {
  const world = createWorld();
  const Position = { x: new Column(20), y: new Column(20), z: new Column(20) };
  const early = addEntity(world);
  addComponent(world, early, Position);
  Position.z[early] = -5;
  const others = Object.fromEntries(
    Object.entries(more).map(([name, value]) => [name, new Column(20).fill(value)]),
  );
  const stores = setupBillboards(world, {
    capacity: 20,
    transform: { component: Position, ...Position, ...others },
  });
  addCamera(world, addEntity(world), { viewport: { width: 1, height: 1 } });
  const BillboardSystem = createBillboardSystem(world);
  const matrix = (eid: number) => getBillboardMatrix<number[]>([], BillboardSystem(world), eid);
  return { world, Position, early, stores, matrix, visible: () => getVisible(BillboardSystem(world)) };
}

test.for([Float32Array, Float64Array])("the game's columns are read in place (%#)", (Column) => {
  const { world, Position, early, stores, matrix } = createGame(Column);
  expect(stores.Transform.x).toBe(Position.x);
  addBillboard(world, early);
  Position.x[early] = 1.5;
  const ours = createScene();
  const eid = ours.spawn({ position: [1.5, 0, -5] });
  expect(matrix(early)).toEqual(getBillboardMatrix([], ours.tick(), eid));
});

test("the game's rotation and scale are read too, and nothing overwrites them", () => {
  const half = Math.SQRT1_2;
  const turned = { rotationX: 0, rotationY: 0, rotationZ: half, rotationW: half, scaleX: 2 };
  const { world, early, matrix } = createGame(Float32Array, turned);
  addBillboard(world, early, { facing: Facing.None });
  expectNear(matrix(early), [0, 2, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1]);
});

test("a billboard shows only while it has the game's position, whose values are never reset", () => {
  const { world, Position, early, stores, visible } = createGame(Float32Array);
  addBillboard(world, early);
  expect(visible()).toEqual([early]);
  removeComponent(world, early, Position);
  expect(visible()).toEqual([]);
  addComponent(world, early, Position);
  expect(visible()).toEqual([early]);
  removeEntity(world, early);
  stores.destroy();
  expect(Position.z[early]).toBe(-5);
});

test('columns that would be misread are refused', () => {
  const column = new Float32Array(20);
  const setup = (more: object) => () =>
    setupBillboards(createWorld(), {
      capacity: 20,
      transform: { component: {}, x: column, y: column, z: column, ...more },
    });
  expect(setup({ y: new Float32Array(19) })).toThrow('transform.y');
  expect(setup({ z: [] })).toThrow('transform.z');
  expect(setup({ rotationX: column })).toThrow('transform.rotationY');
  expect(setup({ component: undefined })).toThrow('no component');
});

test("destroy leaves no observer on the game's world, which can be set up again", () => {
  const world = createWorld();
  const Position = { x: new Float32Array(20), y: new Float32Array(20), z: new Float32Array(20) };
  for (let round = 0; round < 3; round++) {
    const { destroy } = setupBillboards(world, {
      capacity: 20,
      transform: { component: Position, ...Position },
    });
    const [camera, eid] = [addEntity(world), addEntity(world)];
    addCamera(world, camera, { viewport: { width: 1, height: 1 } });
    addBillboard(world, eid, { position: [0, 0, -5] });
    expect(getVisible(createBillboardSystem(world)(world))).toEqual([eid]);
    destroy();
  }
  // An observer that was left would look for the stores, and throw.
  const eid = addEntity(world);
  addComponent(world, eid, Position);
  expect(() => removeEntity(world, eid)).not.toThrow();
});

test("capacity defaults to 131,072, or to the length of the game's shortest column", () => {
  expect(setupBillboards(createWorld()).Billboard.width).toHaveLength(131_072);
  const [x, y, z] = [30, 20, 40].map((length) => new Float32Array(length));
  const { Billboard } = setupBillboards(createWorld(), { transform: { component: {}, x, y, z } });
  expect(Billboard.width).toHaveLength(20);
});

test('a small world writes only the start of its columns, whatever the capacity', () => {
  const { world, spawn, Billboard, Camera } = createScene({}, 1_000_000);
  addLabel(world, spawn(), { text: 'first' });
  const { Label } = getLabelStores(world);
  for (const column of [Billboard.width, Camera.far, Label.lineHeight])
    expect(column.findLastIndex(Boolean)).toBeLessThan(2000);
  expect(Label.font.length).toBeLessThan(2000);
});
