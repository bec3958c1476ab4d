import { addImage, Blend, Facing } from 'bitecs-billboards';
import { quat } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { createFlatStage, crop, meanOf, noise, plain, rangeOf } from '../support/flat-stage.ts';
import { createRandom } from '../support/random.ts';
import { createStage, expectColor, shareThatDiffers, WHITE } from '../support/stage.ts';

const RED_TEXEL = [255, 0, 0, 255];
const GREEN_TEXEL = [0, 255, 0, 255];

describe('no dark fringes', () => {
  test('white beside transparent black, sampled midway over white, is white', () => {
    const stage = createStage({ pixels: 3, background: WHITE });
    const frame = stage.image(2, 1, (x) => (x ? [0, 0, 0, 0] : [255, 255, 255, 255]));
    stage.spawn({ frame, size: [4, 4] });
    expectColor(stage.color(), WHITE, 0);
    stage.spawn({ frame, size: [4, 4], color: [1, 0, 0], z: -0.5 });
    expectColor(stage.color(), [1, 0.5, 0.5]);
  });

  test.each(['Alpha', 'Cutout'] as const)(
    'a white disc over white is unseen at every size, as %s',
    (mode) => {
      const stage = createFlatStage(128, { background: WHITE, antialias: true });
      const frame = stage.image(37, 37, (x, y) =>
        Math.hypot(x - 18, y - 18) < 15 ? [255, 255, 255, 255] : [0, 0, 0, 0],
      );
      for (let size = 120; size > 0.5; size /= 1.4)
        stage.put(size / 3, 0, { frame, size, blend: Blend[mode] });
      expect(rangeOf(stage.draw(), 0)[0]).toBeGreaterThanOrEqual(254);
    },
  );
});

describe.each([false, true])('no bleeding, with antialias %s', (antialias) => {
  /** A red image with green ones of its size on every side of it on the page. */
  function amidGreen(stage: ReturnType<typeof createStage>, width: number, height: number) {
    const green = plain(width, height, GREEN_TEXEL);
    const aRow = Math.ceil(2048 / width);
    const addGreen = () =>
      Array.from({ length: aRow + 1 }, () => addImage(stage.world, green, { key: `${keys++}` }));
    addGreen();
    const red = addImage(stage.world, plain(width, height, RED_TEXEL));
    addGreen();
    return red;
  }
  let keys = 0;

  test('a red frame beside a green one shows no green at 32, 8 and 2 px', () => {
    const stage = createFlatStage(64, { antialias });
    const frame = amidGreen(stage, 32, 32);
    for (const [x, size] of [
      [-16, 32],
      [12, 8],
      [24, 2],
    ])
      stage.put(x, 0, { frame, size });
    const picture = stage.draw();
    expect(rangeOf(picture, 1)).toEqual([0, 0]);
    expect(meanOf(picture) * 64 * 64).toBeCloseTo(32 * 32 + 8 * 8 + 2 * 2, 1);
  });

  // biome-ignore format: a list of sizes
  const SIZES = [[32, 32], [37, 21], [5, 3], [1, 1], [3, 70], [129, 7], [100, 100], [255, 257]];

  test.each(SIZES)('a %i×%i image, rolled, oblique and smaller than a pixel', (width, height) => {
    const stage = createStage({ pixels: 192, antialias, capacity: 2000 });
    const frame = amidGreen(stage, width, height);
    const random = createRandom(width);
    for (let nth = 0; nth < 1600; nth++) {
      const across = nth < 4 ? 1 : 2 ** random(-9, -3);
      stage.spawn({
        frame,
        position: [((nth % 40) + random()) / 20 - 1, (Math.floor(nth / 40) + random()) / 20 - 1, -1],
        size: [across, across * 2 ** (nth % 5 ? 0 : random(-4, 2))],
        roll: nth % 3 ? random(0, 7) : 0,
        facing: nth % 2 ? Facing.None : Facing.View,
        rotation: quat.fromEuler(quat.create(), random(-90, 90), random(-90, 90), 0),
        // The tint magnifies any green, and adding lets no quad hide another's.
        color: [1, 50, 1],
        blend: Blend.Brighten,
      });
    }
    const picture = stage.draw();
    expect(meanOf(picture)).toBeGreaterThan(0.1);
    expect(rangeOf(picture, 1)).toEqual([0, 0]);
  });

  test.each(SIZES)(
    'a %i×%i image on a later page, as floors and walls that run to the horizon',
    (width, height) => {
      const stage = createStage({ pixels: 96, antialias });
      addImage(stage.world, plain(2048, 1920, GREEN_TEXEL));
      addImage(stage.world, plain(2048, 128, GREEN_TEXEL));
      const frame = amidGreen(stage, width, height);
      const random = createRandom(height);
      for (let nth = 0; nth < 150; nth++) {
        stage.spawn({
          frame,
          position: [random(-2, 2), random(-2, 2), -random(0.2, 8)],
          size: [2 ** random(-4, 6), 2 ** random(-4, 6)],
          facing: Facing.None,
          rotation: quat.fromEuler(quat.create(), random(80, 100), 0, random(0, 360)),
          color: [1, 50, 1],
          blend: Blend.Brighten,
        });
      }
      const picture = stage.draw();
      expect(meanOf(picture)).toBeGreaterThan(0.1);
      expect(rangeOf(picture, 1)).toEqual([0, 0]);
    },
  );

  test('an opaque image stays opaque to its edges beside empty space', () => {
    const stage = createFlatStage(64, { antialias, background: [0, 0, 1] });
    const frame = addImage(stage.world, plain(37, 21, RED_TEXEL));
    for (let x = -32; x < 32; x += 4) {
      for (let y = -32; y < 32; y += 2) stage.put(x + 2, y + 1, { frame, size: [4, 2] });
    }
    expect(rangeOf(stage.draw(), 2)).toEqual([0, 0]);
  });
});

// biome-ignore format: a list of sizes
test.each([[1, 1], [2, 2], [32, 32], [37, 21], [3, 59], [64, 1]])('a %i×%i image at 1:1 is exact', (width, height) => {
  const stage = createFlatStage(64, { antialias: true });
  for (let seed = 1; seed < 30; seed++) addImage(stage.world, noise(width, height, seed));
  const image = noise(width, height, 0);
  stage.put(-32, 32, { frame: addImage(stage.world, image), size: height, pivot: [0, 1] });
  expect(shareThatDiffers(crop(stage.draw(), 0, 0, width, height), image.data)).toBe(0);
});

test.each([2, 4, 8, 16])('at 1:%i, a pixel is the mean of its texels', (factor) => {
  const stage = createFlatStage(8);
  const side = 8 * factor;
  const blocks = noise(8, 8, factor).data.map((byte, at) => (at % 4 === 3 ? byte : 64 + (byte >> 1)));
  const frame = stage.image(side, side, (x, y) => {
    const at = (Math.floor(y / factor) * 8 + Math.floor(x / factor)) * 4;
    return [0, 1, 2].map((channel) => blocks[at + channel] + ((x + y) % 2 ? 60 : -60)).concat(255);
  });
  stage.put(0, 0, { frame, size: 8 });
  expect(shareThatDiffers(stage.draw(), blocks, 5)).toBe(0);
});

describe('the nearest filter', () => {
  const checker = (x: number, y: number) => ((x + y) % 2 ? RED_TEXEL : GREEN_TEXEL);

  test.each([6, 17, 50])('keeps texels crisp at %i px', (size) => {
    const stage = createFlatStage(64);
    stage.put(0.2, 0.3, { frame: stage.image(3, 3, checker, { filter: 'nearest' }), size, roll: 0.3 });
    expect(new Set(stage.draw())).toEqual(new Set([0, 255]));
  });

  test('enlarges each texel to a square', () => {
    const stage = createFlatStage(4);
    stage.put(0, 0, { frame: stage.image(2, 2, checker, { filter: 'nearest' }), size: 4 });
    expect(stage.render()).toEqual(['ggrr', 'ggrr', 'rrgg', 'rrgg']);
  });

  test('leaves other images smooth, and does not shimmer at a distance', () => {
    const stage = createFlatStage(16);
    stage.put(-4, 0, { frame: stage.image(64, 64, checker, { filter: 'nearest' }), size: 8 });
    stage.put(4, 0, { frame: stage.image(2, 2, checker), size: 8 });
    const picture = stage.draw();
    const [least, most] = rangeOf(crop(picture, 0, 4, 8, 8), 0);
    expect(Math.max(128 - least, most - 128)).toBeLessThanOrEqual(2);
    expect(new Set(crop(picture, 8, 4, 8, 8)).size).toBeGreaterThan(6);
  });
});
