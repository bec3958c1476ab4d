import { addEntity, createWorld } from 'bitecs';
import {
  addBillboard,
  addCamera,
  addImage,
  Blend,
  createBillboardSystem,
  createRenderSystem,
  setupBillboards,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createStage } from '../../support/stage.ts';
import { countObjects } from '../hosts/gl-state.ts';

test("a hundred rounds of creating and destroying leave regl's counts flat, and another world drawing", () => {
  const stage = createStage();
  const { regl, canvas } = stage;
  stage.spawn({ screenFraction: 0.5 });
  stage.draw();
  const objects = countObjects(regl._gl);
  const counts = () => ({ ...regl.stats, objects: objects() });
  const before = counts();

  for (let round = 0; round < 100; round++) {
    const world = createWorld();
    const { destroy } = setupBillboards(world, { capacity: 100 });
    addCamera(world, addEntity(world), { viewport: canvas });
    const frame = addImage(world, { width: 1, height: 1, data: [255, round, 0, 255] });
    // Every tenth round needs a program that the other world doesn't keep alive.
    const blend = round % 10 ? Blend.Alpha : Blend.Cutout;
    addBillboard(world, addEntity(world), {
      position: [0, 0, -1],
      size: 9,
      frame,
      blend,
      static: round % 2 > 0,
    });
    stage.clear();
    createRenderSystem(world, regl)(createBillboardSystem(world)(world));
    expect([...stage.read().subarray(0, 3)]).toEqual([255, round, 0]);
    expect(regl.stats.textureCount).toBeGreaterThan(before.textureCount);
    destroy();
  }
  expect(counts()).toEqual(before);
  expect(stage.render()).toEqual(['....', '.ww.', '.ww.', '....']);
});
