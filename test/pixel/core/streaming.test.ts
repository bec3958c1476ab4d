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
import { createRandom } from '../../random.ts';
import { createStage, shareThatDiffers } from '../stage.ts';

const COUNT = 20_000;

function createField() {
  const stage = createStage({
    pixels: 48,
    capacity: 2 * COUNT,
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

test('a touch or a removal uploads next to nothing', () => {
  const { world, live, takeSome, upload, first, steady } = createField();
  expect(steady).toBeLessThan(first / 10);
  touch(world, live[0]);
  removeBillboards(world, takeSome(100));
  expect(upload() - steady).toBeLessThan(first / 1000);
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
  const streamed = field.draw();
  field.clear();
  createRenderSystem(world, field.regl)(world);
  expect(shareThatDiffers(streamed, field.read())).toBe(0);
  expect(field.letters().join('')).toMatch(/r.*g.*b/);
});
