import { addImage } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { getFrame } from '../../../components/resources/frames.ts';
import { createScene } from '../../support/world.ts';

const pixels = (red: number, soft: number) =>
  new ImageData(Uint8ClampedArray.of(red, 0, 0, 255, soft, 0, 0, 128), 2, 1);
const decoded = (red: number, soft: number) => createImageBitmap(pixels(red, soft));

test("a decoded image's id doesn't depend on how the browser rounds its soft texels", async () => {
  const idOf = async (red: number, soft: number) => addImage(createScene().world, await decoded(red, soft));
  expect(await idOf(50, 100)).toBe(await idOf(50, 102));
  expect(await idOf(50, 100)).not.toBe(await idOf(51, 100));
});

test('the id that follows from its exact pixels finds it too', async () => {
  const { world } = createScene();
  const id = addImage(world, await decoded(50, 255));
  expect(getFrame(world, addImage(createScene().world, pixels(50, 255))).id).toBe(id);
});

test('two that differ only in the colour of their soft texels need a key', async () => {
  const { world } = createScene();
  addImage(world, await decoded(50, 100));
  const other = await decoded(50, 200);
  expect(() => addImage(world, other)).toThrow('Give it a key');
});
