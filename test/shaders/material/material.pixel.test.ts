import { removeComponent } from 'bitecs';
import { addMaterial, Blend, Facing, getMaterialStores, setSunlight, touch } from 'bitecs-billboards';
import { describe, expect, test } from 'vitest';
import { CUBE, createGrove, KINDS } from '../../support/grove.ts';
import {
  BLACK,
  BLUE,
  createStage,
  expectColor,
  GREEN,
  RED,
  shareThatDiffers,
  WHITE,
} from '../../support/stage.ts';

const NIGHT = { color: BLACK, ambient: [0.2, 0.2, 0.4] };
const FOG = { fog: { color: BLUE, near: 0, far: 0.5 } };

describe.each([false, true])('with static %s', (isStatic) => {
  test.each([Blend.Alpha, Blend.Cutout])(
    'in mode %i, light, emissive and overlay apply in that order',
    (blend) => {
      const stage = createStage();
      setSunlight(stage.world, NIGHT);
      const eid = stage.spawn({ z: -50, screenFraction: 1, color: [1, 0.5, 0.5], blend, static: isStatic });
      expectColor(stage.color(), [1, 0.5, 0.5]);
      addMaterial(stage.world, eid, { lit: true });
      expectColor(stage.color(), [0.2, 0.1, 0.2]);
      addMaterial(stage.world, eid, { emissive: [0.6, 0.1, 0] });
      expectColor(stage.color(), [0.8, 0.2, 0.2]);
      addMaterial(stage.world, eid, { overlay: [0, 1, 0, 0.5] });
      expectColor(stage.color(), [0.4, 0.6, 0.1]);
      addMaterial(stage.world, eid, { overlay: null, emissive: null });
      expectColor(stage.color(), [0.2, 0.1, 0.2]);
      removeComponent(stage.world, eid, getMaterialStores(stage.world).Material);
      expectColor(stage.color(), [1, 0.5, 0.5]);
    },
  );

  test('a direct write shows, and billboards without a material are left alone, in one draw', () => {
    const stage = createStage({ pixels: 4, height: 1, camera: { fovY: undefined, orthoHeight: 1 } });
    const ids = [-1.5, -0.5, 0.5, 1.5].map((x) =>
      stage.spawn({ position: [x, 0, -9], color: RED, static: isStatic }),
    );
    addMaterial(stage.world, ids, { overlay: [...GREEN, 1], emissive: BLUE });
    expect(stage.render()).toEqual(['gggg']);
    const { Material } = getMaterialStores(stage.world);
    removeComponent(stage.world, ids[0], Material);
    addMaterial(stage.world, ids[1], { overlay: null, emissive: null });
    Material.overlayAmount[ids[2]] = 0;
    touch(stage.world, ids[2]);
    expect(stage.render()).toEqual(['rrmg']);
    expect(stage.RenderSystem.statistics.draws).toBe(1);
  });
});

test('an empty material changes no pixel, in any blend mode', () => {
  const stage = createStage({ pixels: 48, background: [0.3, 0.5, 0.7] });
  const frame = stage.image(32, 32, (x, y) => [x * 8, y * 8, 90, (x * y * 7) % 256]);
  const ids = Object.values(Blend).map((blend) =>
    stage.spawn({ position: [(blend % 4) - 1.5, (blend >> 2) - 1, -2.5], frame, blend, cutoff: 0.4 }),
  );
  const plain = stage.draw();
  addMaterial(stage.world, ids);
  expect(shareThatDiffers(stage.draw(), plain, 1)).toBe(0);
});

test('an overlay acts as the colour of the image would, in any blend mode', () => {
  const stage = createStage({ pixels: 48, background: [0.3, 0.5, 0.7] });
  const frame = stage.image(1, 1, () => [255, 255, 255, 153]);
  const ids = Object.values(Blend).map((blend) =>
    stage.spawn({
      position: [(blend % 4) - 1.5, (blend >> 2) - 1, -2.5],
      frame,
      blend,
      color: [0.8, 0.2, 0.4],
    }),
  );
  const tinted = stage.draw();
  for (const eid of ids)
    stage.Billboard.red[eid] = stage.Billboard.green[eid] = stage.Billboard.blue[eid] = 0;
  addMaterial(stage.world, ids, { overlay: [0.8, 0.2, 0.4, 1] });
  expect(shareThatDiffers(stage.draw(), tinted, 1)).toBe(0);
});

test.each([Blend.Alpha, Blend.Cutout, Blend.Add])('fog can be turned off in mode %i', (blend) => {
  const stage = createStage();
  const eid = stage.spawn({ screenFraction: 1, color: RED, blend });
  expect(stage.color(FOG)[0]).toBe(0);
  addMaterial(stage.world, eid, { fog: false });
  expectColor(stage.color(FOG), RED);
});

describe('the normal of a lit image', () => {
  function lightFrom(direction: number[], normal: 'flat' | 'round' | 'up', billboard = {}) {
    const stage = createStage({ pixels: 9 });
    setSunlight(stage.world, { direction, color: WHITE, ambient: BLACK });
    addMaterial(stage.world, stage.spawn({ screenFraction: 1, ...billboard }), { lit: true, normal });
    return (x: number, y: number) => stage.color({}, x, y)[0];
  }

  test("is the quad's own, on the side that is seen", () => {
    expect(lightFrom([0, 3, 4], 'flat')(1, 1)).toBeCloseTo(0.8, 2);
    expect(lightFrom([0, 0, -1], 'flat')(1, 1)).toBe(0);
    expect(lightFrom([0, 3, 4], 'flat', { facing: Facing.None, rotation: [0, 1, 0, 0] })(1, 1)).toBeCloseTo(
      0.8,
      2,
    );
  });

  test('can point up', () => {
    expect(lightFrom([0, 3, 4], 'up')(1, 1)).toBeCloseTo(0.6, 2);
  });

  test.each([{}, { roll: Math.PI / 2 }, { scale: [-1, 1, 1] }])("can be a ball's, with %o", (billboard) => {
    const lightAt = lightFrom([1, 0, 0], 'round', billboard);
    expect(lightAt(7, 4)).toBeCloseTo(2 / 3, 1);
    expect(lightAt(1, 4)).toBe(0);
  });
});

test.each(KINDS)('a %s impostor takes a material, and is lit unless told otherwise', async (kind) => {
  const grove = createGrove();
  setSunlight(grove.world, NIGHT);
  const species = await grove.species(kind, CUBE);
  const eid = grove.plant({ species, position: [0, 0, -5] });
  const other = grove.plant({ species, position: [-3.5, 0, -5] });
  addMaterial(grove.world, [other], { overlay: [...RED, 1] });
  expectColor(grove.color(), [0.1, 0.1, 0.2], 3);
  addMaterial(grove.world, eid);
  expectColor(grove.color(), [0.1, 0.1, 0.2], 3);
  addMaterial(grove.world, eid, { lit: false, fog: false });
  expectColor(grove.color(FOG), [0.5, 0.5, 0.5], 3);
  addMaterial(grove.world, eid, { emissive: [0.5, 0, 0], overlay: [...BLUE, 0.5] });
  expectColor(grove.color(), [0.5, 0.25, 0.75], 3);
});
