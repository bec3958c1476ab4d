import { addBillboards, addMaterial, addVisibleRange, Blend, Facing, pick, setWind } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { drawnCorners } from '../../support/inside.ts';
import { createRandom } from '../../support/random.ts';
import { createStage, shareThatDiffers } from '../../support/stage.ts';

test.each([Facing.View, Facing.Point, Facing.AxisY])(
  'slim quads of facing %i draw what full ones do, beside Static ones',
  (facing) => {
    const stage = createStage({ pixels: 96, capacity: 10_000, background: [0.3, 0.3, 0.3] });
    const random = createRandom(4);
    const frame = stage.image(2, 2, (x, y) => [255, x * 255, y * 255, x + y ? 255 : 100]);
    const blends = Object.values(Blend);
    // More than one row of the table.
    for (let nth = 0; nth < 1600; nth++) {
      const [depth, blend] = [random(40, 90), blends[nth % blends.length]];
      const position = [random(-0.9, 0.9) * depth, random(-0.9, 0.9) * depth, -depth];
      const color = [random(0.3, 1.2), random(0.3, 1), random(0.3, 1)];
      const looks = { frame, color, blend, opacity: random(0.5, 1), cutoff: random(0.1, 0.9) };
      stage.spawn({
        position,
        size: [depth / 70, depth / 45],
        pivot: [0.5, nth % 2],
        facing,
        static: nth % 50 === 0,
        ...looks,
      });
    }
    const full = stage.draw();
    addBillboards(stage.world, 8000, { layers: 0 });
    const slim = stage.draw();
    const ways = [...drawnCorners(stage.world).values()].map(({ way }) => way);
    expect(ways.filter((way) => way === 'slim').length).toBeGreaterThan(1000);
    expect(
      shareThatDiffers(
        full,
        full.map((_, at) => full[at % 4]),
        8,
      ),
    ).toBeGreaterThan(0.08);
    expect(shareThatDiffers(full, slim, 8)).toBeLessThan(facing === Facing.View ? 0.001 : 0.02);
  },
);

test('slim quads with materials draw and are picked as full ones are', () => {
  const stage = createStage({ pixels: 96, capacity: 10_000 });
  const random = createRandom(5);
  setWind(stage.world, { strength: 1 });
  const materials = [undefined, { lit: true, sway: 2 }, { overlay: [1, 0, 0, 0.5] }, { emissive: [0, 0, 1] }];
  for (let nth = 0; nth < 400; nth++) {
    const position = [random(-45, 45), random(-45, 45), random(-60, -50)];
    const eid = stage.spawn({ position, size: 3, pivot: [0.5, 0], color: [0, 0.8, 0], facing: Facing.View });
    if (nth % 4) addMaterial(stage.world, eid, materials[nth % 4]);
    if (nth % 7 === 0) addVisibleRange(stage.world, eid, { far: 70, fade: 20 });
  }
  const pickRow = () => Array.from({ length: 96 }, (_, x) => pick(stage.world, x + 0.5, 40.5)?.eid);
  const [full, picked] = [stage.draw(), pickRow()];
  addMaterial(stage.world, addBillboards(stage.world, 8000, { layers: 0 }));
  expect(shareThatDiffers(full, stage.draw(), 2)).toBeLessThan(0.001);
  expect(pickRow()).toEqual(picked);
  const ways = [...drawnCorners(stage.world).values()].map(({ way }) => way);
  expect(ways.filter((way) => way === 'slim').length).toBeGreaterThan(150);
});
