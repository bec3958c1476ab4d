import { addEntity } from 'bitecs';
import {
  addCamera,
  addMarker,
  addMaterial,
  addShader,
  type BillboardOptions,
  Blend,
  createShadowSystem,
  Facing,
  type MaterialOptions,
  setSunlight,
  setWind,
} from 'bitecs-billboards';
import { describe, expect, inject, test, vi } from 'vitest';
import { loseAndRestore } from '../../src/hosts/game-context.ts';
import { CUBE, createGrove, KINDS } from '../../support/grove.ts';
import { expectColor, RED, shareThatDiffers } from '../../support/stage.ts';
import { createYard, slab, sunAt } from '../../support/yard.ts';

type Yard = ReturnType<typeof createYard>;
const BOTH = { castShadow: true, receiveShadow: true };

/** 4 wide and 6 high, at the origin, so that its shadow runs to x = −6. */
function post(yard: Yard, options: BillboardOptions = {}, material: MaterialOptions = {}) {
  const standing = { position: [0, 0, 0], size: [4, 6], pivot: [0.5, 0], facing: Facing.AxisY, color: RED };
  const eid = yard.spawn({ ...standing, ...options });
  addMaterial(yard.world, eid, { castShadow: true, ...material });
  return eid;
}

const orbit = (turn: number) => ({
  position: [14 * Math.sin(turn), 14, 14 * Math.cos(turn)],
  target: [0, 0, 0],
});

describe.each([
  ['moving', false],
  ['Static', true],
])('a %s caster', (_name, isStatic) => {
  test('casts at its full width, and the shadow holds still while the camera orbits', () => {
    const yard = createYard();
    post(yard, { static: isStatic });
    for (const turn of [0, 3, 4.7]) {
      yard.aim(orbit(turn));
      expect(yard.inSun([-4.5, 0, 1.2], [-4.5, 0, -1.2], [-4.5, 0, 3], [-7, 0, 0])).toEqual([
        false,
        false,
        true,
        true,
      ]);
    }
  });

  test('casts from far out of view, and only if it is told to', () => {
    const yard = createYard();
    const eid = post(yard, { static: isStatic, position: [200, 197, 0] });
    expect(yard.inSun([0, 0, 0])).toEqual([false]);
    addMaterial(yard.world, eid, { castShadow: false });
    expect(yard.inSun([0, 0, 0])).toEqual([true]);
  });

  test.each([Blend.Alpha, Blend.Add, Blend.Cutout])(
    'in blend mode %i casts where its alpha passes the cutoff',
    (blend) => {
      const yard = createYard();
      const frame = yard.image(2, 1, (x) => [255, 255, 255, x ? 140 : 200], { filter: 'nearest' });
      post(yard, { static: isStatic, frame, blend, cutoff: 0.7 });
      expect(yard.inSun([-4.5, 0, 1], [-4.5, 0, -1])).toEqual([false, true]);
    },
  );

  test.each(KINDS)('that is a %s impostor casts, and receives on its surface', async (kind) => {
    const yard = createYard({ distance: 20 }, { camera: { position: [2, 6, 6], target: [0, 1, 0] } });
    const species = await yard.species(kind, CUBE);
    const eid = yard.plant({ species, position: [0, 2, 0], scale: 2, static: isStatic });
    addMaterial(yard.world, eid, BOTH);
    setSunlight(yard.world, { direction: sunAt(45, -90) });
    const top = [-1.2, 1.2].flatMap((x) => [-1.2, 0, 1.2].map((z) => [x, 4, z]));
    expect(yard.inSun([0, 0, 3], [3, 0, 3])).toEqual([false, true]);
    expectColor(yard.brightnessAt(...top), Array(6).fill(0.5 * Math.SQRT1_2), 12);
    // Its shadow's edge crosses the top at z = 0.5.
    yard.slabs.push(slab(3).map((part, at) => part + [0, 24, -22.5][at % 3]));
    expect(yard.inSun(...top)).toEqual([false, false, true, false, false, true]);
  });
});

test.each<[string, BillboardOptions, MaterialOptions?]>([
  ['upright', {}],
  ['upright and Static', { static: true }],
  ['facing the eye', { facing: Facing.Point }],
  ['facing the view', { facing: Facing.View, pivot: [0.5, 0.5], position: [0, 3, 0] }],
  ['fixed', { facing: Facing.None }],
  ['rolled, about a corner', { roll: 0.7, pivot: [0, 0] }],
  ['on a slanting axis', { facing: Facing.Axis, axis: [1, 2, 0.5] }],
  ['swaying', {}, { sway: 1 }],
])('an image never shades itself: %s', (_name, options, material) => {
  const yard = createYard({ drawCasters: undefined }, { pixels: 48 });
  yard.slabs.length = 0;
  setWind(yard.world, { direction: [1, 0, 1], strength: 0.4 });
  const eid = post(yard, options, { ...BOTH, ...material });
  for (const [elevation, heading, turn] of [
    [10, 0, 0],
    [45, 100, 0.5],
    [80, 200, 2.6],
    [30, 290, 3.5],
    [60, 30, 5.6],
  ]) {
    setSunlight(yard.world, { direction: sunAt(elevation, heading) });
    yard.aim(orbit(turn));
    if (turn > 3 && !options.static) addMarker(yard.world, eid, { depthOffset: 2 });
    const reds = new Set(yard.draw().filter((_, at) => at % 4 === 0));
    expect([...reds].sort((a, b) => a - b)).toEqual([0, 255]);
  }
});

test("an image that casts still takes its neighbour's shadow, and an unlit one keeps the ambient share", () => {
  const yard = createYard({}, { camera: { position: [0, 3, 8] } });
  setSunlight(yard.world, { color: [0.6, 0.6, 0.6], ambient: [0.2, 0.2, 0.2] });
  const eid = post(yard, { size: [1, 6] }, BOTH);
  post(yard, { position: [3, 0, 0] });
  expectColor(yard.brightnessAt([0, 1.5, 0], [0, 5, 0]), [0.25, 1]);
  addMaterial(yard.world, eid, { receiveShadow: false });
  expectColor(yard.brightnessAt([0, 1.5, 0]), [1]);
});

test('a shadow sways, follows `displace`, and has the holes that `shade` cuts', () => {
  const yard = createYard();
  const eid = post(yard, {}, { sway: 1 });
  setWind(yard.world, { direction: [0, 0, 1], strength: 4 });
  expect(yard.inSun([-5, 0, 0])).toEqual([true]);
  const shader = addShader(yard.world, {
    key: 'aside',
    vertex: 'vec3 displace(Corner corner) { return vec3(0.0, 0.0, 5.0); }',
    fragment: 'void shade(inout Surface surface) { if (surface.uv.x > 0.5) discard; }',
    reach: 5,
  });
  addMaterial(yard.world, eid, { sway: 0, shader });
  expect(yard.inSun([-5, 0, 0], [-5, 0, 4], [-5, 0, 6])).toEqual([true, true, false]);
});

test.each([4, 20, 60, 90])('a ground that casts has no acne under a sun %i° up', (elevation) => {
  const yard = createYard({}, { camera: { position: [0, 14, 3], target: [0, 0, 0] } });
  const bright = 0.8 / Math.sin((elevation * Math.PI) / 180);
  setSunlight(yard.world, { direction: sunAt(elevation, 33), color: [bright, bright, bright] });
  expect([...new Set(yard.draw().filter((_, at) => at % 4 === 1))]).toEqual([204]);
});

test("soft edges and dithered leaves hold still as the map's camera moves", () => {
  const yard = createYard(
    { size: 128 },
    { pixels: 64, camera: { position: [0, 9, 0], target: [0, 0, 0], up: [0, 0, -1], orthoHeight: 16 } },
  );
  const frame = yard.image(256, 256, (x, y) => [255, 255, 255, y < 128 || (x + y) % 2 ? 255 : 0]);
  post(yard, { frame, position: [20, 16, 0], size: [7, 7], roll: 0.3, blend: Blend.Cutout });
  const before = yard.draw();
  expect(new Set(before).size).toBeGreaterThan(30);
  // Along its line of sight, which changes nothing else in the picture.
  for (const height of [9.1, 9.77, 13.3]) {
    yard.aim({ position: [0, height, 0] });
    expect(shareThatDiffers(yard.draw(), before, 2)).toBe(0);
  }
});

test('shadows fade out toward `distance`', () => {
  const yard = createYard({ distance: 20 }, { camera: { position: [0, 10, 0], target: [0, 0, -14] } });
  setSunlight(yard.world, { direction: [0, 1, 0] });
  yard.slabs.push(slab(50, 30));
  const [near, fading, far] = yard.brightnessAt([0, 0, -11], [0, 0, -15], [0, 0, -19]);
  expectColor([near, far], [0, 1]);
  expectColor([fading], [0.5], 50);
});

test('it uploads nothing that RenderSystem then uploads again, and `destroy` ends the shadows', () => {
  const yard = createYard();
  const frame = yard.image(256, 256, () => [255, 255, 255, 255]);
  post(yard, { frame }, BOTH);
  expect(yard.inSun([-4.5, 0, 0])).toEqual([false]);
  expect(yard.ShadowSystem.statistics).toMatchObject({ visible: 1, draws: 1 });
  expect(yard.ShadowSystem.statistics.bytesUploaded).toBeGreaterThan(256 * 256 * 4);
  expect(yard.RenderSystem.statistics.bytesUploaded).toBeLessThan(1000);
  const { textureCount, framebufferCount } = yard.regl.stats;
  yard.ShadowSystem.destroy();
  expect(() => yard.ShadowSystem(yard.world)).toThrow(/was destroyed/);
  expect(yard.render().join('')).toContain('r');
  yard.drawGround();
  expect(yard.letters().slice(40).join('')).toMatch(/^[gr]+$/);
  expect(yard.regl.stats).toMatchObject({
    textureCount: textureCount - 3,
    framebufferCount: framebufferCount - 1,
  });
});

test('shadows come back with a lost context', async () => {
  const yard = createYard();
  post(yard, { static: true }, BOTH);
  const before = yard.draw();
  await loseAndRestore(yard.regl._gl, () => yard.ShadowSystem(yard.BillboardSystem(yard.world)));
  expect(shareThatDiffers(yard.draw(), before)).toBe(0);
});

test('bad options are refused, and an error in `drawCasters` leaves regl drawing to the canvas', () => {
  const yard = createYard({
    drawCasters() {
      throw new Error('No mesh');
    },
  });
  const create = (options: object) => () => createShadowSystem(yard.world, yard.regl, options);
  expect(create({ size: 1e6 })).toThrow(/size is 1000000/);
  expect(create({ distance: 0 })).toThrow(/distance is 0/);
  expect(create({ drawCasters: 1 })).toThrow(/drawCasters is 1/);
  expect(create({ far: 1 })).toThrow(/no option "far"/);
  post(yard);
  expect(yard.draw).toThrow('No mesh');
  expect(yard.render().join('')).toContain('r');
});

test('each camera takes its own map, or else borrows one, ten million metres from the origin too', () => {
  const far = 1e7;
  const stage = createGrove({ pixels: 8, camera: { position: [far, 0, 2] } });
  const { world, regl, camera } = stage;
  setSunlight(world, { direction: [0, 0, 1], color: [1, 1, 1], ambient: [0, 0, 0] });
  const [mirror, second] = [far, far + 500].map((x) => {
    const eid = addEntity(world);
    addCamera(world, eid, { viewport: stage.canvas, position: [x, 0, 2], fovY: Math.PI / 2 });
    return eid;
  });
  for (const x of [far, far + 500]) {
    addMaterial(world, stage.spawn({ position: [x, 0, 0], size: 4, color: RED }), { receiveShadow: true });
    addMaterial(world, stage.spawn({ position: [x + 2, 0, 9], size: 4 }), { castShadow: true });
  }
  const systems = [camera, second].map((eid) =>
    createShadowSystem(world, regl, { camera: eid, size: 256, distance: 10 }),
  );
  stage.BillboardSystem(world);
  for (const ShadowSystem of systems) ShadowSystem(world);
  for (const eid of [camera, mirror, second]) expect(stage.render({ camera: eid })[4]).toBe('rrrr....');
  expect(() => createShadowSystem(world, regl, { size: 16 })(world)).toThrow(/3 cameras/);
});

test.runIf(inject('webgl') === 1)(
  'without EXT_frag_depth, an impostor casts and does not shade itself',
  async () => {
    const getExtension = Reflect.get(WebGLRenderingContext.prototype, 'getExtension') as (
      name: string,
    ) => object;
    vi.spyOn(WebGLRenderingContext.prototype, 'getExtension').mockImplementation(function (
      this: WebGLRenderingContext,
      name: string,
    ) {
      return (name === 'EXT_frag_depth' ? null : getExtension.call(this, name)) as never;
    });
    const yard = createYard({ distance: 20 }, { camera: { position: [2, 6, 6], target: [0, 1, 0] } });
    addMaterial(
      yard.world,
      yard.plant({ species: await yard.species('baked', CUBE), position: [0, 2, 0], scale: 2 }),
      BOTH,
    );
    expect(yard.inSun([-1.2, 4, 0], [1.2, 4, 0], [-4.5, 0, 1.5])).toEqual([true, true, false]);
  },
);

test('a world without lights or shadows compiles neither', () => {
  const stage = createGrove();
  const shaderSource = vi.spyOn(stage.regl._gl, 'shaderSource');
  addMaterial(stage.world, stage.spawn(), { lit: true, ...BOTH });
  stage.draw();
  const switches = shaderSource.mock.calls.flatMap(
    ([, text]) => text.match(/#define (SHADOWS|POINT_LIGHTS|RELIEF|POSITIONED) \d+/g) ?? [],
  );
  expect(switches.map((line) => line.split(' ')[2])).toEqual(Array(8).fill('0'));
});
