import { addMaterial, Blend, setCamera, setSunlight } from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { createFlatStage } from '../../support/flat-stage.ts';
import { CUBE, createGrove, expectWithin, extentOf, KINDS } from '../../support/grove.ts';
import { BLACK, BLUE, expectColor, GREEN, RED } from '../../support/stage.ts';

const CLEAR = [0, 0, 0, 0];
const SOLID_RED = [255, 0, 0, 255];
const outline = (pixels: number) => ({ outline: { color: GREEN, pixels } });

describe.each([Blend.Alpha, Blend.Cutout, Blend.Brighten])('in mode %i', (blend) => {
  test.each([false, true])(
    "it follows the image's shape, also past the frame's edge, with static %s",
    (isStatic) => {
      const stage = createFlatStage(8);
      const frame = stage.image(4, 4, (x, y) => (x < 2 || y > 1 ? SOLID_RED : CLEAR), { filter: 'nearest' });
      addMaterial(stage.world, stage.put(0, 0, { frame, size: 4, blend, static: isStatic }), outline(1));
      // biome-ignore format: a picture
      expect(stage.render()).toEqual([
      '........',
      '.gggg...',
      '.grrg...',
      '.grrggg.',
      '.grrrrg.',
      '.grrrrg.',
      '.gggggg.',
      '........',
    ]);
    },
  );
});

test.each([Blend.Opaque, Blend.Add])(
  'in mode %i, which ignores alpha, it goes round the whole quad',
  (blend) => {
    const stage = createFlatStage(16);
    const frame = stage.image(4, 4, (x) => [255, 0, 0, x ? 255 : 40], { filter: 'nearest' });
    addMaterial(stage.world, stage.put(0, 0, { frame, size: 4, blend }), outline(4));
    const rows = stage.render();
    expect(rows[8]).toBe('..ggggrrrrgggg..');
    expect(rows[2][2]).toBe('.');
  },
);

test('it is as many CSS pixels wide at any distance, roll and trim', () => {
  const grove = createGrove();
  setCamera(grove.world, grove.camera, { pixelRatio: 2 });
  const frame = grove.image(16, 16, () => SOLID_RED, { trim: { x: 16, y: 8, width: 32, height: 32 } });
  const eid = grove.spawn({ frame, size: 4, roll: Math.PI / 2 });
  addMaterial(grove.world, eid, outline(3));
  for (const z of [-4, -16]) {
    grove.Transform.z[eid] = z;
    const rows = grove.render();
    const [image, all] = [extentOf(rows, /r/), extentOf(rows)];
    for (const side of ['left', 'right', 'top', 'bottom'] as const)
      expectWithin(Math.abs(all[side] - image[side]), 6, 1);
  }
});

test('it has no gap beside a line that is thinner than itself', () => {
  const stage = createFlatStage(32);
  const frame = stage.image(2, 16, () => SOLID_RED, { filter: 'nearest' });
  addMaterial(stage.world, stage.put(0, 0, { frame, size: [2, 16], blend: Blend.Cutout }), outline(8));
  expect(stage.render()[16]).toBe('.......ggggggggrrgggggggg.......');
});

test('it keeps its colour under tint, night and overlay, and fades with the billboard', () => {
  const stage = createFlatStage(8);
  setSunlight(stage.world, { color: BLACK, ambient: BLACK });
  const eid = stage.put(0, 0, { size: 4, color: RED, opacity: 0.5 });
  addMaterial(stage.world, eid, { ...outline(1), lit: true, overlay: [...BLUE, 1] });
  expectColor(stage.color({}, 1, 4), [0, 0.5, 0]);
  expectColor(stage.color(), [0, 0, 0.5]);
});

test("it doesn't show through a translucent image", () => {
  const stage = createFlatStage(8);
  addMaterial(
    stage.world,
    stage.put(0, 0, { size: 4, frame: stage.image(1, 1, () => [255, 0, 0, 128]) }),
    outline(1),
  );
  expectColor(stage.color(), [0.5, 0, 0]);
});

test.each([false, true])('it shows while its billboard is just out of view, with static %s', (isStatic) => {
  const stage = createFlatStage(16);
  addMaterial(stage.world, stage.put(-12, 0, { size: 2, color: RED, static: isStatic }), outline(5));
  expect(stage.render()[8]).toBe('gg..............');
});

test.each(KINDS)(
  'it goes round a %s impostor, before what is behind and behind what is before',
  async (kind) => {
    const grove = createGrove();
    const species = await grove.species(kind, CUBE);
    const eid = grove.plant({ species, position: [0, 0, -5], color: [2, 0, 0] });
    const plain = extentOf(grove.render(), /r/);
    grove.spawn({ z: -9, screenFraction: 1, color: BLUE, blend: Blend.Opaque });
    addMaterial(grove.world, eid, outline(4));
    const rows = grove.render();
    const band = extentOf(rows, /g/);
    for (const side of ['left', 'right', 'top', 'bottom'] as const)
      expectWithin(Math.abs(band[side] - plain[side]), 4, 1);
    expectWithin(extentOf(rows, /r/).count, plain.count, 40);
    expect(rows[32]).toMatch(/^b+[cg]g+y?r+y?g+[cg]b+$/);

    grove.spawn({ z: -2, screenFraction: 1, color: BLUE, blend: Blend.Opaque });
    expect(extentOf(grove.render(), /[^b]/).count).toBe(0);
  },
);
