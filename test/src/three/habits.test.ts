import { addEntity } from 'bitecs';
import { addBillboard, addImage, addShader, createRenderSystem } from 'bitecs-billboards';
import { addSpecies } from 'bitecs-billboards/impostors';
import { Color, Group, Texture, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createScene } from '../../support/world.ts';

test("a three.js object in place of the package's own value gets an error that says what to give", () => {
  const { world } = createScene();
  const add = (options: object) => () => addBillboard(world, addEntity(world), options);
  const fragment = 'void shade(inout Surface surface) {}';
  expect(add({ position: new Vector3(1, 2, 3) })).toThrow(/^position .* toArray\(\)/);
  expect(add({ color: new Color('red') })).toThrow(/^color .* toArray\(\)/);
  expect(() => addImage(world, new Texture())).toThrow('Give its `image`');
  expect(() => addSpecies(world, { key: 'tree', model: new Group() })).toThrow('modelFromThree');
  expect(() => createRenderSystem(world, {})).toThrow('joinThree');
  expect(() => addShader(world, { key: 'glow', fragment, uniforms: { time: { value: 1 } } })).toThrow(
    'Give the value',
  );
});
