import {
  addBillboards,
  Blend,
  createRenderSystem,
  Facing,
  removeBillboards,
  setCamera,
  touch,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createRandom } from '../../support/random.ts';
import { createStage, shareThatDiffers } from '../../support/stage.ts';

const COUNT = 20_000;

function createField(capacity = 2 * COUNT) {
  const stage = createStage({
    pixels: 48,
    capacity,
    camera: { position: [0, 0, 900], fovY: 0.3, near: 100 },
  });
  const random = createRandom(8);
  const some = (length: number, least: number, most: number) =>
    Array.from({ length }, () => random(least, most));
  const style = { size: 2, facing: Facing.AxisY, blend: Blend.Cutout, static: true };
  const plant = (count: number) =>
    addBillboards(stage.world, count, {
      ...style,
      positions: some(count * 3, -150, 150),
      colors: some(count * 3, 0, 1),
    });
  const live = Array.from(plant(COUNT));
  const takeSome = (length: number) =>
    Array.from({ length }, () => live.splice(Math.floor(random(0, live.length)), 1)[0]);
  const upload = () => stage.draw() && stage.RenderSystem.statistics.bytesUploaded;
  return { ...stage, random, plant, live, takeSome, upload, first: upload(), steady: upload() };
}

function expectFreshPicture(field: ReturnType<typeof createField>) {
  const streamed = field.draw();
  const fresh = createRenderSystem(field.world, field.regl);
  field.clear();
  fresh(field.world);
  fresh.destroy();
  expect(shareThatDiffers(streamed, field.read())).toBe(0);
  expect(field.letters().join('')).toMatch(/r.*g.*b/);
}

test('a touch or a removal uploads little more than its own 64 bytes', () => {
  const { world, live, takeSome, upload, first, steady } = createField();
  expect(steady).toBeLessThan(first / 10);
  touch(world, live[0]);
  removeBillboards(world, takeSome(100));
  expect(upload() - steady).toBeLessThan(101 * 64 * 2);
});

test('streaming never uploads the whole world again, and leaves the picture that a new RenderSystem draws', () => {
  const field = createField();
  const { world, live, random } = field;
  const uploads = Array.from({ length: 40 }, () => {
    removeBillboards(world, field.takeSome(100));
    live.push(...field.plant(100));
    setCamera(world, field.camera, { position: [random(-200, 200), 0, 900] });
    return field.upload();
  });
  expect(Math.max(...uploads)).toBeLessThan(field.first / 2);
  expectFreshPicture(field);
});

test('a world that grows uploads itself whole only now and then, and every tick is right', () => {
  const field = createField(10 * COUNT);
  const textures = field.regl.stats.textureCount;
  let wholeUploads = 0;
  for (let tick = 0; tick < 40; tick++) {
    field.live.push(...field.plant(400));
    if (field.upload() > field.live.length * 64 * 0.75) wholeUploads++;
    if (tick % 8 === 0) expectFreshPicture(field);
  }
  expect(wholeUploads).toBeLessThanOrEqual(3);
  expect(field.regl.stats.textureCount).toBe(textures);
  expectFreshPicture(field);
});

test('changes out of view, and in ticks that were not drawn, are there when the camera turns', () => {
  const field = createField();
  const { world, camera } = field;
  setCamera(world, camera, { target: [0, 0, 2000] });
  for (let tick = 0; tick < 20; tick++) {
    removeBillboards(world, field.takeSome(100));
    field.live.push(...field.plant(100));
    if (tick % 2) field.draw();
    else field.BillboardSystem(world);
  }
  for (let tick = 0; tick < 30; tick++) field.draw();
  setCamera(world, camera, { target: [0, 0, 0] });
  expect(field.upload()).toBeLessThan(field.steady * 1.5);
  expectFreshPicture(field);
});

test("a world can grow until its slots fill the GPU's largest texture", () => {
  const field = createField(10 * COUNT);
  const { world, regl, live } = field;
  // Room for 32,768 slots.
  const limits = { ...regl.limits, maxTextureSize: 32 };
  const render = createRenderSystem(world, Object.assign(regl.bind(undefined), regl, { limits }));
  const grow = () => {
    live.push(...field.plant(200));
    render(field.BillboardSystem(world));
  };
  while (live.length < 27_000) grow();
  expect(() => Array.from({ length: 40 }, grow)).toThrow('at most 32768 billboards');
});
