import { Blend } from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { createFlatStage, meanOf, rangeOf } from '../support/flat-stage.ts';
import { createRandom } from '../support/random.ts';

type FlatStage = ReturnType<typeof createFlatStage>;

const white = (alpha: number) => [255, 255, 255, Math.round(255 * Math.min(Math.max(alpha, 0), 1))];

/** Round leaves with an edge `softness` texels wide. Returns each texel's alpha. */
function leaves(side: number, count: number, radius: number, softness: number) {
  const random = createRandom(count);
  const alphas = new Float32Array(side * side);
  for (let leaf = 0; leaf < count; leaf++) {
    const [atX, atY] = [random(0, side), random(0, side)];
    for (let at = 0; at < alphas.length; at++) {
      const inside = radius - Math.hypot((at % side) - atX, Math.floor(at / side) - atY);
      alphas[at] = Math.max(alphas[at], Math.min(inside / softness + 0.5, 1));
    }
  }
  return alphas;
}

function speckles(side: number, share: number) {
  const random = createRandom(side);
  return Float32Array.from({ length: side * side }, () => +(random() < share));
}

function addAlphas(stage: FlatStage, alphas: Float32Array) {
  const side = Math.sqrt(alphas.length);
  return stage.image(side, side, (x, y) => white(alphas[y * side + x]));
}

/** Tiles the view with cutouts of `size` px, and returns the share of it that they cover. */
function coverage(stage: FlatStage, frame: number, size: number, phase: number, cutoff: number) {
  const { width } = stage.canvas;
  const eids = [];
  for (let x = -width / 2 - phase; x < width / 2; x += size) {
    for (let y = -width / 2 - phase; y < width / 2; y += size) {
      eids.push(stage.put(x, y, { frame, size, pivot: [0, 0], blend: Blend.Cutout, cutoff }));
    }
  }
  const covered = meanOf(stage.draw());
  for (const eid of eids) stage.Billboard.layers[eid] = 0;
  return covered;
}

describe.each([false, true])('with antialias %s', (antialias) => {
  test('an image that is a random quarter opaque covers about a quarter at 16 px of 64', () => {
    const stage = createFlatStage(16, { antialias });
    const covered = coverage(stage, addAlphas(stage, speckles(64, 0.25)), 16, 0, 0.5);
    expect(covered).toBeGreaterThan(0.17);
    expect(covered).toBeLessThan(0.33);
  });

  const FOLIAGE = {
    'sparse speckles': speckles(64, 0.1),
    speckles: speckles(64, 0.25),
    'dense speckles': speckles(64, 0.75),
    'hard leaves': leaves(128, 200, 3, 0.01),
    'antialiased leaves': leaves(128, 200, 3, 1),
    'soft leaves': leaves(128, 200, 3, 3),
    'large leaves': leaves(100, 12, 10, 1.5),
  };

  test.each(Object.entries(FOLIAGE))('%s keep their coverage at every distance', (_, alphas) => {
    const stage = createFlatStage(64, { antialias, capacity: 30_000 });
    const frame = addAlphas(stage, alphas);
    const side = Math.sqrt(alphas.length);
    const faults = [];
    for (const cutoff of [0.25, 0.5, 0.75]) {
      const near = alphas.filter((alpha) => alpha >= cutoff).length / alphas.length;
      // Nearer than this no mip level is used alone, and the cutoff is a plain alpha test.
      for (const size of [1 / 2, 1 / 3, 1 / 4, 1 / 6, 1 / 13, 1 / 32].map((scale) =>
        Math.floor(scale * side),
      )) {
        for (const phase of [0, 0.4]) {
          const far = coverage(stage, frame, size, phase, cutoff);
          if (Math.abs(far - near) > 0.02 + near * 0.2)
            faults.push(`cutoff ${cutoff}, ${size} px +${phase}: ${far.toFixed(3)} for ${near.toFixed(3)}`);
        }
      }
    }
    expect(faults, faults.join('; ')).toEqual([]);
  });

  test.each([128, 48, 24])('a soft disc keeps a clean edge at its own cutoff, at %i px', (size) => {
    const stage = createFlatStage(128, { antialias });
    const frame = stage.image(128, 128, (x, y) => white(1 - Math.hypot(x - 63.5, y - 63.5) / 64));
    const eid = stage.put(0, 0, { frame, size, blend: Blend.Cutout });
    for (const cutoff of [0.2, 0.5, 0.8]) {
      stage.BlendMode.cutoff[eid] = cutoff;
      const reds = stage.draw().filter((_, at) => at % 4 === 0);
      const strays = reds.filter((red, at) => {
        const outside = Math.hypot((at % 128) - 63.5, (at >> 7) - 63.5) - ((1 - cutoff) * size) / 2;
        return outside > 1.25 ? red > 0 : outside < -1.25 && red < 255;
      });
      expect(strays.length, `cutoff ${cutoff}`).toBe(0);
    }
  });

  test.each([64, 40])('a solid shape keeps an unfrayed outline at %i px of 256', (size) => {
    const stage = createFlatStage(64, { antialias });
    const frame = stage.image(256, 256, (x, y) => white(+(Math.hypot(x - 127.5, y - 127.5) < 120)));
    stage.put(0, 0, { frame, size, blend: Blend.Cutout });
    const reds = stage.draw().filter((_, at) => at % 4 === 0);
    const strays = reds.filter((red, at) => {
      const outside = Math.hypot((at % 64) - 31.5, (at >> 6) - 31.5) - (size * 120) / 256;
      return outside > 0.4 ? red > 130 : outside < -0.4 && red < 125;
    });
    expect(strays.length).toBe(0);
  });

  test('the thinnest foliage shows no dark specks', () => {
    const stage = createFlatStage(64, { antialias, background: [0.3, 0.3, 0.3] });
    const alphas = speckles(1024, 0.005);
    const frame = stage.image(1024, 1024, (x, y) => [77, 77, 77, 255 * alphas[y * 1024 + x]]);
    for (let layer = 0; layer < 8; layer++) stage.put(layer, 0, { frame, size: 60, blend: Blend.Cutout });
    expect(rangeOf(stage.draw(), 0)[0]).toBeGreaterThan(50);
  });

  test('an even translucency passes or fails whole, by each billboard’s own cutoff', () => {
    const stage = createFlatStage(4, { antialias });
    const frame = stage.image(64, 64, () => white(0.4));
    stage.put(-1, 0, { frame, size: [2, 4], blend: Blend.Cutout, cutoff: 0.3 });
    stage.put(1, 0, { frame, size: [2, 4], blend: Blend.Cutout, cutoff: 0.5 });
    expect(stage.render()).toEqual(['ww..', 'ww..', 'ww..', 'ww..']);
  });

  test('an opacity of 0.4 covers 40%', () => {
    const stage = createFlatStage(32, { antialias });
    stage.put(0, 0, { size: 32, blend: Blend.Cutout, opacity: 0.4 });
    expect(Math.abs(meanOf(stage.draw()) - 0.4)).toBeLessThan(0.02);
  });

  test('layers of distant foliage add up', () => {
    const stage = createFlatStage(32, { antialias });
    const frame = addAlphas(stage, speckles(256, 0.25));
    const random = createRandom(1);
    for (let layer = 0; layer < 6; layer++) {
      stage.put(random(-3, 3), 0, { frame, size: 40, blend: Blend.Cutout }, -100 - random(0, 50));
    }
    // Independent layers give 1 − 0.75⁶, which is 0.82.
    expect(meanOf(stage.draw())).toBeGreaterThan(0.65);
  });
});

test.each([200, 60, 20])(
  'at %i px, a cutout’s edge is smooth on an antialiased canvas, which stays opaque',
  (size) => {
    const shadesOf = (antialias: boolean) => {
      const stage = createFlatStage(208, { antialias });
      const frame = stage.image(64, 64, (x, y) => white(28.5 - Math.hypot(x - 31.5, y - 31.5)));
      stage.put(0, 0, { frame, size, blend: Blend.Cutout });
      const picture = stage.draw();
      expect(rangeOf(picture, 3)).toEqual([255, 255]);
      return picture.filter((byte, at) => at % 4 === 0 && byte > 0 && byte < 255).length;
    };
    const outline = (Math.PI * size * 56) / 64;
    expect(shadesOf(false)).toBe(0);
    expect(shadesOf(true)).toBeGreaterThan(outline * 0.4);
    expect(shadesOf(true)).toBeLessThan(outline * 2);
  },
);
