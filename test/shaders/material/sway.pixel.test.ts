import { addMaterial, type BillboardOptions, Blend, pick, setWind } from 'bitecs-billboards';
import { setupImpostors } from 'bitecs-billboards/impostors';
import { describe, expect, test } from 'vitest';
import { createFlatStage } from '../../support/flat-stage.ts';
import { createGrove, extentOf, KINDS } from '../../support/grove.ts';
import { shareThatDiffers } from '../../support/stage.ts';

const TIMES = Array.from({ length: 24 }, (_, nth) => nth * 0.9);
const middleOf = (row: string) => (row.search(/[^.]/) + row.search(/[^.]\.*$/) + 1) / 2;

function createMeadow(billboard: BillboardOptions) {
  const stage = createFlatStage(64);
  const eid = stage.put(0, -20, { size: [2, 40], pivot: [0.5, 0], ...billboard });
  addMaterial(stage.world, eid, { sway: 1 });
  setWind(stage.world, { direction: [2, 0, 0], strength: 0.5 });
  const at = (time: number) => {
    setWind(stage.world, { time });
    return stage.render();
  };
  return { ...stage, eid, at };
}

describe.each([false, true])('with static %s', (isStatic) => {
  test("the top leans downwind by up to strength × height, and the pivot's row stays", () => {
    const meadow = createMeadow({ static: isStatic, blend: Blend.Cutout });
    const pictures = TIMES.map(meadow.at);
    for (const rows of pictures) expect(middleOf(rows[51])).toBe(32);
    const leans = pictures.map((rows) => middleOf(rows[12]) - 32);
    expect(Math.min(...leans)).toBeGreaterThan(3);
    expect(Math.min(...leans)).toBeLessThan(9);
    expect(Math.max(...leans)).toBeGreaterThan(16);
    expect(Math.max(...leans)).toBeLessThanOrEqual(20);
  });

  test('what leans into view is drawn, however the wind grows', () => {
    const meadow = createMeadow({ static: isStatic, position: [-90, -20, -100] });
    expect(extentOf(meadow.at(0)).count).toBe(0);
    setWind(meadow.world, { strength: 10 });
    expect(extentOf(meadow.at(0)).count).toBeGreaterThan(0);
  });

  test('a pick hits it where it shows', () => {
    const meadow = createMeadow({ static: isStatic });
    const x = middleOf(meadow.at(3)[13]);
    expect(pick(meadow.world, x, 13.5)?.eid).toBe(meadow.eid);
    expect(pick(meadow.world, 32, 13.5)).toBeNull();
  });
});

test('what hangs from its top goes downwind too', () => {
  const rows = createMeadow({ position: [0, 20, -100], pivot: [0.5, 1] }).at(0);
  expect(middleOf(rows[12])).toBe(32);
  expect(middleOf(rows[51])).toBeGreaterThan(35);
});

test('neighbours move alike, and those far apart do not', () => {
  const leansAt = (x: number) => {
    const meadow = createMeadow({ position: [x, -20, -100] });
    meadow.Transform.x[meadow.camera] = x;
    return TIMES.slice(0, 8).map((time) => middleOf(meadow.at(time)[12]));
  };
  const [here, beside, yonder] = [1e6, 1e6 + 0.25, 1e6 + 18].map(leansAt);
  const gap = (leans: number[]) => Math.max(...leans.map((lean, nth) => Math.abs(lean - here[nth])));
  expect(gap(beside)).toBeLessThanOrEqual(2);
  expect(gap(yonder)).toBeGreaterThan(5);
});

test.each([0, 14])(
  'a mesh and its impostors sway alike, seen from %i up, and picks follow',
  async (height) => {
    const grove = createGrove({ pixels: 96 });
    grove.aim({ position: [0, 5 + height, 0], target: [0, 5, -10], fovY: height ? 0.8 : 1.2 });
    const eid = grove.plant({ species: await grove.species('mesh'), position: [-1, 0, -10] });
    const upright = grove.draw();
    addMaterial(grove.world, eid, { sway: 1 });
    setWind(grove.world, { direction: [1, 0, 0.3], strength: 0.5, time: 1 });
    const mesh = grove.draw();
    const leaning = grove.letters();
    expect(shareThatDiffers(mesh, upright, 60)).toBeGreaterThan(0.06);

    const y = extentOf(leaning).top + 5;
    const x = leaning[y].indexOf('w') + 3;
    for (const kind of KINDS) {
      setupImpostors(grove.world).Impostor.species[eid] = await grove.species(kind, undefined, {
        key: `${kind} again`,
      });
      // A dynamic impostor's picture was taken upright, which shows from steeply above.
      const most = kind === 'dynamic' && height > 0 ? 0.035 : 0.015;
      expect(shareThatDiffers(grove.draw(), mesh, 130), kind).toBeLessThan(most);
      expect(pick(grove.world, x, y)?.eid, kind).toBe(eid);
    }
  },
);

test('a Static impostor leans as a moving one does, turned and scaled', async () => {
  const pictures = [];
  for (const isStatic of [false, true]) {
    const grove = createGrove();
    const species = await grove.species('baked');
    const eid = grove.plant({
      species,
      position: [0, -9, -16],
      rotation: [0, 0.6, 0, 0.8],
      scale: [1, 1.6, 1],
      static: isStatic,
    });
    addMaterial(grove.world, eid, { sway: 1 });
    setWind(grove.world, { strength: 0.6, time: 1 });
    pictures.push(grove.draw());
    const rows = grove.letters();
    const { top, bottom } = extentOf(rows);
    expect(Math.abs(middleOf(rows[bottom - 2]) - 32)).toBeLessThanOrEqual(1);
    expect(middleOf(rows[top + 2])).toBeGreaterThan(36);
  }
  expect(shareThatDiffers(pictures[0], pictures[1], 30)).toBeLessThan(0.002);
});
