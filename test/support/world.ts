import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  type BillboardOptions,
  type CameraOptions,
  createBillboardSystem,
  getBillboardMatrix,
  getVisible,
  setupBillboards,
} from 'bitecs-billboards';
import { expect } from 'vitest';

/** A real world with one camera and no GL. */
export function createScene(cameraOptions: CameraOptions = {}, capacity = 1000) {
  const world = createWorld();
  const stores = setupBillboards(world, { capacity });
  const camera = addEntity(world);
  addCamera(world, camera, { viewport: { width: 100, height: 100 }, ...cameraOptions });
  const BillboardSystem = createBillboardSystem(world);
  const tick = () => BillboardSystem(world);

  function spawn(options: BillboardOptions = {}) {
    const eid = addEntity(world);
    addBillboard(world, eid, options);
    return eid;
  }

  /** Ticks, and returns the columns of the entity's matrix. */
  function basis(eid: number, from = camera) {
    const matrix = getBillboardMatrix<number[]>([], tick(), eid, { camera: from });
    const [right, up, look, centre] = [0, 4, 8, 12].map((start) => matrix.slice(start, start + 3));
    return { right, up, look, centre };
  }

  /** Ticks, and returns the visible ids in rising order. */
  const visible = (from = camera) => getVisible(tick(), { camera: from }).sort((a, b) => a - b);

  return { ...stores, world, camera, tick, spawn, basis, visible };
}

export function expectNear(actual: ArrayLike<number>, expected: number[], tolerance = 1e-5) {
  const shown = Array.from(actual, (value, index) =>
    Math.abs(value - expected[index]) <= tolerance ? expected[index] : value,
  );
  expect(shown).toEqual(expected);
}
