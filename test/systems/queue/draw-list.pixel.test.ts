import { addComponent, removeEntity } from 'bitecs';
import { addBillboard, Blend, Facing, removeBillboards } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { blendOver, isSolid, type Layer } from '../../support/formulas.ts';
import { createRandom } from '../../support/random.ts';
import { BLACK, BLUE, createStage, expectColor, GREEN, RED, shareThatDiffers } from '../../support/stage.ts';

test('the nearer billboard covers the farther one', () => {
  const stage = createStage();
  stage.spawn({ z: -2, color: RED, screenFraction: 0.5 });
  stage.spawn({ z: -6, color: BLUE, screenFraction: 1 });
  expect(stage.render()).toEqual(['bbbb', 'brrb', 'brrb', 'bbbb']);
});

test('translucent billboards mix back to front, in either order of creation', () => {
  const stage = createStage();
  const pair = [
    { z: -5, color: RED },
    { z: -10, color: BLUE },
  ];
  for (const order of [pair, pair.toReversed()]) {
    const ids = order.map((options) => stage.spawn({ ...options, opacity: 0.5, screenFraction: 1 }));
    expectColor(stage.color(), [0.5, 0, 0.25]);
    removeBillboards(stage.world, ids.toReversed());
  }
});

test('the order runs across images', () => {
  const stage = createStage();
  const [a, b] = [2, 3].map((size) => stage.image(size, size, () => [255, 255, 255, 128]));
  stage.spawn({ z: -15, color: RED, frame: a, screenFraction: 1 });
  stage.spawn({ z: -5, color: BLUE, frame: a, screenFraction: 1 });
  stage.spawn({ z: -10, color: GREEN, frame: b, screenFraction: 1 });
  expectColor(stage.color(), [0.125, 0.25, 0.5]);
});

test('fire behind smoke is dimmed by the smoke', () => {
  const stage = createStage();
  stage.spawn({ z: -5, color: BLACK, opacity: 0.5, screenFraction: 1 });
  stage.spawn({ z: -10, color: RED, blend: Blend.Add, screenFraction: 1 });
  expectColor(stage.color(), [0.5, 0, 0]);
});

test.each([false, true])(
  'at one place the higher id is on top, unless a bias says otherwise (Static: %s)',
  (isStatic) => {
    const stage = createStage();
    for (const blend of [Blend.Alpha, Blend.Cutout, Blend.Opaque]) {
      const ids = [RED, GREEN].map((color) =>
        stage.spawn({ z: -5, color, blend, screenFraction: 1, static: isStatic }),
      );
      const [low, high] = ids[0] < ids[1] ? [RED, GREEN] : [GREEN, RED];
      expectColor(stage.color(), high);
      addBillboard(stage.world, Math.min(...ids), { sortBias: 0.01 });
      expectColor(stage.color(), low);
      removeBillboards(stage.world, ids);
    }
  },
);

test('a Static cutout that joins another at one place later is on top, as a moving one would be', () => {
  const stage = createStage();
  const spawn = (color: number[]) =>
    stage.spawn({ z: -5, color, blend: Blend.Cutout, screenFraction: 1, static: true });
  for (let count = 0; count < 8; count++) spawn(RED);
  stage.draw();
  spawn(GREEN);
  expectColor(stage.color(), GREEN);
});

test('Static leaves overlapping cutouts in one plane as they were, under a perspective camera too', () => {
  const stage = createStage({ pixels: 8, height: 1, camera: { fovY: 2 * Math.atan(1 / 16) } });
  const style = { size: [4, 4], blend: Blend.Cutout, facing: Facing.View };
  const ids = [
    stage.spawn({ position: [0, 0, -8], color: RED, ...style }),
    stage.spawn({ position: [2, 0, -8], color: GREEN, ...style }),
  ];
  const moving = stage.render();
  for (const eid of ids) addComponent(stage.world, eid, stage.Static);
  expect(stage.render()).toEqual(moving);
});

test('random scenes of all modes equal drawing one quad at a time, on the GPU and by the formulas', () => {
  const size = 16;
  const background = [0.4, 0.6, 0.2];
  const stage = createStage({
    pixels: size,
    background,
    camera: { orthoHeight: size, position: [size / 2, -size / 2, 0] },
  });
  const { world, Billboard } = stage;
  const random = createRandom(6);
  const below = (count: number) => Math.floor(random(0, count));
  const texels = Array.from({ length: 6 }, () => [
    below(256),
    below(256),
    below(256),
    [255, 200, 100][below(3)],
  ]);
  const frames = texels.map((texel) => stage.image(4, 4, () => texel));

  for (let round = 0; round < 12; round++) {
    const layers = Array.from({ length: 30 }, () => {
      const [left, top, width, height, depth, image] = [
        below(14),
        below(14),
        2 + below(8),
        2 + below(8),
        1 + below(12),
        below(6),
      ];
      const blend = below(11) as Blend;
      const style = {
        blend,
        color: [random(), random(), random()],
        opacity: isSolid(blend) ? 1 : random(0.2, 1),
      };
      const z = -depth - (isSolid(blend) ? 0.5 : 0);
      const eid = stage.spawn({
        ...style,
        position: [left, -top, z],
        size: [width, height],
        pivot: [0, 1],
        frame: frames[image],
        static: random() < 0.5,
      });
      const covers = (x: number, y: number) => x >= left && x < left + width && y >= top && y < top + height;
      return { ...style, texel: texels[image], eid, z, covers };
    }).sort((a, b) => +isSolid(b.blend) - +isSolid(a.blend) || a.z - b.z || a.eid - b.eid);
    const together = stage.draw();

    const hides = (layer: Layer) =>
      layer.blend === Blend.Opaque || (layer.blend === Blend.Cutout && layer.texel[3] > 127);
    const byFormula = together.map((_, at) => {
      const here = layers.filter(({ covers }) => covers((at >> 2) % size, Math.floor(at / 4 / size)));
      const wall = Math.max(...here.filter(hides).map(({ z }) => z));
      return Math.round(
        [...here.filter(({ z }) => z >= wall).reduce(blendOver, background), 1][at % 4] * 255,
      );
    });
    expect(shareThatDiffers(together, byFormula, 4)).toBe(0);

    for (const { eid } of layers) addBillboard(world, eid, { static: false, layers: 0 });
    stage.clear();
    for (const { eid, blend } of layers.toSorted((a, b) =>
      isSolid(a.blend) && isSolid(b.blend) ? b.z - a.z || b.eid - a.eid : 0,
    )) {
      Billboard.layers[eid] = 1;
      stage.RenderSystem(stage.BillboardSystem(world), { pass: isSolid(blend) ? 'solid' : 'blended' });
      removeEntity(world, eid);
    }
    expect(shareThatDiffers(together, stage.read(), 1)).toBe(0);
  }
});
