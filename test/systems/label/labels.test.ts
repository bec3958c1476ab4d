import { addLabel } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createScene } from '../../support/world.ts';

test("a billboard's option on a label is sent to addBillboard", () => {
  const { world, spawn } = createScene();
  const add = (options: object) => () => addLabel(world, spawn(), options);
  expect(add({ color: 'red', layers: 2 })).toThrow('no option "layers". Give it to addBillboard');
  expect(add({ txet: '' })).toThrow('no option "txet". It takes text');
});
