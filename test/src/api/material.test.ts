import { addEntity, hasComponent } from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import {
  addMaterial,
  addShader,
  getMaterialStores,
  getStatistics,
  type MaterialOptions,
  removeShader,
  type ShaderOptions,
  setWind,
  touch,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { getShaderTable } from '../../../components/resources/shaders.ts';
import { getWind } from '../../../components/resources/wind.ts';
import { rowOf } from '../../support/snapshot.ts';
import { createScene } from '../../support/world.ts';

const fragment = 'void shade(inout Surface surface) {}';

const EVERYTHING: MaterialOptions = {
  lit: false,
  normal: 'up',
  castShadow: true,
  receiveShadow: true,
  fog: false,
  overlay: [0.25, 0.5, 0.75, 1],
  emissive: [2, 3, 4],
  outline: { color: [0, 0.5, 1], pixels: 5 },
  sway: 6,
  params: [7, 8, 9, 10],
};

test('the columns keep their order, and a saved material finds its shader in a world that loads in another order', () => {
  const [played, fresh] = [createScene(), createScene()];
  const [shader] = ['a', 'b'].map((key) => addShader(played.world, { key, fragment }));
  expect(['b', 'a'].map((key) => addShader(fresh.world, { key, fragment }))[1]).toBe(shader);
  const eid = played.spawn();
  addMaterial(played.world, eid, { ...EVERYTHING, shader });

  const [from, to] = [played, fresh].map(({ world }) => getMaterialStores(world).Material);
  const ids = createSnapshotDeserializer(fresh.world, [to])(
    createSnapshotSerializer(played.world, [from], new ArrayBuffer(1000))(),
  );
  // biome-ignore format: a row
  expect(Object.values(rowOf(to, ids.get(eid)!))).toEqual([0, 2, 1, 1, 0, 0.25, 0.5, 0.75, 1, 2, 3, 4, 0, 0.5, 1, 5, 6, shader, 7, 8, 9, 10]);
});

test.each<[object, RegExp]>([
  [{ lite: true }, /no option "lite"/],
  [{ lit: 1 }, /lit is 1/],
  [{ normal: 'down' }, /normal is "down"/],
  [{ overlay: [1, 1, 1] }, /overlay has 3 numbers/],
  [{ overlay: [255, 0, 0, 1] }, /overlay\[0\] is 255/],
  [{ emissive: [0, Number.NaN, 0] }, /emissive\[1\] is NaN/],
  [{ outline: 2 }, /outline is 2/],
  [{ outline: { width: 2 } }, /no option "width"/],
  [{ outline: { pixels: 17 } }, /outline.pixels is 17/],
  [{ sway: Infinity }, /sway is Infinity/],
  [{ shader: 'dissolve' }, /Shader "dissolve" is not in this world/],
  [{ params: [1] }, /params has 1 numbers/],
])('addMaterial refuses %o, and changes nothing', (bad, message) => {
  const { world, spawn } = createScene();
  const { Material } = getMaterialStores(world);
  const eid = spawn();
  const before = rowOf(Material, eid);
  expect(() => addMaterial(world, [eid], { ...EVERYTHING, ...bad })).toThrow(message);
  expect([rowOf(Material, eid), hasComponent(world, eid, Material)]).toEqual([before, false]);
});

test.each([false, true])(
  'a bad number in any column hides that one billboard, with static %s',
  (isStatic) => {
    const { world, spawn, visible } = createScene();
    const [good, bad] = [0, 1].map((x) => spawn({ position: [x, 0, -9], static: isStatic }));
    addMaterial(world, [good, bad], EVERYTHING);
    const { Material } = getMaterialStores(world);
    const floats = Object.values(Material).filter((column) => column instanceof Float32Array);
    const faults = floats.flatMap((column) =>
      [Number.NaN, -Infinity].map((value) => [column, value] as const),
    );
    for (const [column, value] of [...faults, [Material.normal, 3], [Material.shader, 7]] as const) {
      const before = column[bad];
      column[bad] = value;
      touch(world, bad);
      expect([visible(), getStatistics(world).skipped]).toEqual([[good], 1]);
      column[bad] = before;
    }
    touch(world, bad);
    expect(visible()).toEqual([good, bad]);
  },
);

test('a material may come before its billboard, or without one', () => {
  const { world, visible } = createScene();
  addMaterial(world, addEntity(world), EVERYTHING);
  expect(visible()).toEqual([]);
});

test.each<[object, RegExp]>([
  [{ direction: [0, 0, 0] }, /direction has length 0/],
  [{ strength: -1 }, /strength is -1/],
  [{ time: Number.NaN }, /time is NaN/],
  [{ speed: 1 }, /no option "speed"/],
])('setWind refuses %o, and changes nothing', (bad, message) => {
  const { world } = createScene();
  const before = structuredClone(getWind(world));
  expect(() => setWind(world, { direction: [0, 0, 1], strength: 1, time: 1, ...bad })).toThrow(message);
  expect(getWind(world)).toEqual(before);
});

const pixel = { width: 1, height: 1, data: [0, 0, 0, 0] };

test.each<[object, RegExp]>([
  [{ key: undefined }, /key is null/],
  [{ fragment: undefined }, /has no code/],
  [{ fragment: '// void shade(\nvoid main() {}' }, /fragment code of shader "a" has no shade/],
  [{ vertex: fragment }, /Define vec3 displace\(Corner corner\)/],
  [{ fragment: `uniform float time;${fragment}` }, /has the word "uniform"/],
  [{ reach: -1 }, /reach is -1/],
  [{ uniforms: [1] }, /"0" can't name a uniform/],
  [{ uniforms: { 'a-b': 1 } }, /"a-b" can't name a uniform/],
  [{ uniforms: { on: true } }, /Uniform "on" of shader "a" is true/],
  [{ uniforms: { five: () => [1, 2, 3, 4, 5] } }, /an array of 2 to 4/],
  [{ uniforms: { noise: {} } }, /Uniform "noise" of shader "a": The image is/],
  [{ uniforms: { a: pixel, b: pixel, c: pixel, d: pixel, e: pixel } }, /has 5 images/],
])('addShader refuses %o, and keeps the old code', (bad, message) => {
  const { world } = createScene();
  const old = getShaderTable(world).byId.get(addShader(world, { key: 'a', fragment }));
  expect(() => addShader(world, { key: 'a', fragment, ...bad } as ShaderOptions)).toThrow(message);
  expect([...getShaderTable(world).byId.values()]).toEqual([old]);
});

test('a world holds 255 shaders, and removing one makes room', () => {
  const { world } = createScene();
  const ids = Array.from({ length: 255 }, (_, nth) => addShader(world, { key: `${nth}`, fragment }));
  expect(() => addShader(world, { key: 'more', fragment })).toThrow(/removeShader/);
  removeShader(world, ids[9]);
  expect(() => removeShader(world, ids[9])).toThrow(/not in this world/);
  addShader(world, { key: 'more', fragment });
  expect(getShaderTable(world).bySlot[10]?.key).toBe('more');
});
