import { addImage, Blend, removeImage, replaceImage } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { getFrameTable } from '../../../components/resources/frames.ts';
import { createFlatStage, crop, noise, plain } from '../../support/flat-stage.ts';
import { createRandom } from '../../support/random.ts';
import { onThree, shareThatDiffers } from '../../support/stage.ts';

test('a replaced image shows at once, at any size and level, also on a Static billboard', () => {
  const stage = createFlatStage(2);
  const frame = addImage(stage.world, plain(16, 16, [255, 0, 0, 255]));
  stage.put(-0.5, 0, { frame, size: [1, 2] });
  stage.put(0.5, 0, { frame, size: [1, 2], static: true });
  expect(stage.render()).toEqual(['rr', 'rr']);
  replaceImage(stage.world, frame, plain(16, 16, [0, 255, 0, 255]));
  expect(stage.render()).toEqual(['gg', 'gg']);
  replaceImage(stage.world, frame, plain(50, 9, [0, 0, 255, 255]));
  expect(stage.render()).toEqual(['bb', 'bb']);
  removeImage(stage.world, frame);
  addImage(stage.world, plain(50, 9, [255, 255, 0, 255]));
  expect(stage.render()).toEqual(['..', '..']);
});

test('images stay exact while others come and go around them, on one page', () => {
  const stage = createFlatStage(256);
  const random = createRandom(3);
  let seed = 0;
  const newImage = () => noise(Math.ceil(random(1, 64)), Math.ceil(random(1, 64)), seed++);
  const places = Array.from({ length: 16 }, (_, nth) => {
    const [left, top, image] = [(nth % 4) * 64, (nth >> 2) * 64, newImage()];
    const frame = addImage(stage.world, image);
    return { left, top, image, frame, eid: stage.put(left - 128, 128 - top, { frame, pivot: [0, 1] }) };
  });
  for (let round = 0; round < 20; round++) {
    for (const place of places) {
      const choice = random();
      if (choice < 0.3) replaceImage(stage.world, place.frame, (place.image = newImage()));
      else if (choice < 0.6) {
        removeImage(stage.world, place.frame);
        stage.Billboard.frame[place.eid] = place.frame = addImage(stage.world, (place.image = newImage()));
      }
      stage.Billboard.width[place.eid] = place.image.width;
      stage.Billboard.height[place.eid] = place.image.height;
    }
    const picture = stage.draw();
    for (const { left, top, image } of places) {
      expect(shareThatDiffers(crop(picture, left, top, image.width, image.height), image.data)).toBe(0);
    }
  }
  expect(getFrameTable(stage.world).space.pages).toHaveLength(1);
});

test('a page grows with its images, which stay exact', () => {
  const stage = createFlatStage(16);
  const { pages } = getFrameTable(stage.world).space;
  const image = noise(16, 16, 1);
  stage.put(0, 0, { frame: addImage(stage.world, image), size: 16 });
  const sizes = [100, 300, 500, 1000].map((side) => {
    addImage(stage.world, plain(side, side, [0, 255, 0, 255]));
    expect(stage.draw()).toEqual(image.data);
    return pages.map((page) => page?.size).join();
  });
  expect(sizes).toEqual(['256', '512', '1024', '2048']);
});

test('a 4096 px image is exact in its far corner, and whole from afar', () => {
  const stage = createFlatStage(16);
  const image = plain(4096, 4096, [255, 0, 0, 255]);
  const corner = noise(16, 16, 1);
  for (let row = 0; row < 16; row++) {
    image.data.set(corner.data.subarray(row * 64, (row + 1) * 64), ((4080 + row) * 4096 + 4080) * 4);
  }
  const eid = stage.put(8, -8, { frame: addImage(stage.world, image), size: 4096, pivot: [1, 0] });
  expect(shareThatDiffers(stage.draw(), corner.data, 2)).toBe(0);
  stage.Billboard.width[eid] = stage.Billboard.height[eid] = 16;
  expect(shareThatDiffers(stage.draw(), plain(16, 16, [255, 0, 0, 255]).data, 2)).toBe(0);
});

test('more than 8 pages split the draw and keep the picture', () => {
  const drawWith = (spread: boolean) => {
    const stage = createFlatStage(64);
    const random = createRandom(5);
    const { space } = getFrameTable(stage.world);
    const frames = Array.from({ length: 10 }, (_, nth) => {
      // A closed page takes no more, so each image opens its own.
      for (const page of space.pages) if (page && spread) page.closed = true;
      return addImage(
        stage.world,
        plain(8, 8, [random(0, 256), random(0, 256), nth * 25, nth % 2 ? 255 : 160]),
      );
    });
    for (const page of space.pages) if (page) page.closed = false;
    for (let nth = 0; nth < 200; nth++) {
      const blend = [Blend.Alpha, Blend.Brighten, Blend.Alpha, Blend.Cutout][Math.floor(random(0, 4))];
      const options = { frame: frames[nth % 10], size: random(1, 16), roll: random(0, 7), blend };
      stage.put(random(-32, 32), random(-32, 32), options, -100 - nth);
    }
    const picture = stage.draw();
    const pages = space.pages.length;
    return { picture, pages, draws: stage.RenderSystem.statistics.draws };
  };
  const [few, many] = [drawWith(false), drawWith(true)];
  expect([few.pages, many.pages]).toEqual([1, 11]);
  expect(many.draws).toBeGreaterThan(few.draws);
  expect(shareThatDiffers(few.picture, many.picture, 1)).toBe(0);
});

test('ten large images among small ones take one draw', () => {
  const stage = createFlatStage(16);
  const frames = Array.from({ length: 20 }, (_, nth) =>
    addImage(stage.world, nth % 2 ? plain(8, 8, [255, 0, 0, 255]) : plain(1030, 1030, [0, nth * 10, 0, 255])),
  );
  for (let nth = 0; nth < 100; nth++)
    stage.put(0, 0, { frame: frames[(nth + 18) % 20], size: 16 }, -100 - nth);
  expect(stage.draw()).toEqual(plain(16, 16, [0, 180, 0, 255]).data);
  expect(stage.RenderSystem.statistics.draws).toBe(1);
});

test('images stay exact while the atlas compacts', () => {
  const stage = createFlatStage(32);
  const { pages } = getFrameTable(stage.world).space;
  const images = [0, 1].map((seed) => noise(16, 16, seed));
  const passing = images.map((image, nth) => {
    stage.put(nth * 16 - 8, 8, { frame: addImage(stage.world, image), size: 16, static: nth > 0 });
    return addImage(stage.world, plain(500, 500, [0, 255, 0, 255]));
  });
  const before = stage.draw();
  for (const frame of passing) removeImage(stage.world, frame);
  expect(stage.draw()).toEqual(before);
  expect(pages.flatMap((page) => page?.size ?? [])).toEqual([256]);
  expect(crop(before, 16, 0, 16, 16)).toEqual(images[1].data);
});

test.skipIf(onThree)("removing an image and adding another leaves the last tick's picture as it was", () => {
  const stage = createFlatStage(2);
  const frame = addImage(stage.world, plain(16, 16, [255, 0, 0, 255]));
  stage.put(-0.5, 0, { frame, size: [1, 2] });
  stage.put(0.5, 0, { frame, size: [1, 2], static: true });
  const before = stage.draw();
  removeImage(stage.world, frame);
  addImage(stage.world, plain(16, 16, [0, 255, 0, 255]));
  stage.clear();
  stage.RenderSystem(stage.world);
  expect(stage.read()).toEqual(before);
  expect(stage.render()).toEqual(['..', '..']);
});
