import {
  addDirectional,
  addDirections,
  addImage,
  getBillboardMatrix,
  removeImage,
  replaceImage,
} from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createScene } from '../../support/world.ts';

const blank = (width: number) => ({ width, height: 1, data: new Uint8Array(width * 4) });

/** One sprite that shows its back, which is twice as wide as its front. */
function createSprite(isStatic: boolean) {
  const { world, spawn, visible } = createScene();
  const load = (backWidth = 2) => [
    addImage(world, blank(1), { key: 'front' }),
    addImage(world, blank(backWidth), { key: 'back' }),
  ];
  const views = load();
  addDirections(world, views);
  const eid = spawn({ frame: views[0], position: [0, 0, -50], static: isStatic });
  addDirectional(world, [eid], { heading: Math.PI });
  const width = () => (visible().includes(eid) ? getBillboardMatrix<number[]>([], world, eid)[0] : 0);
  return { world, views, load, width };
}

test.each([false, true])(
  'directions go and come back with their frames, in any shape (Static: %s)',
  (isStatic) => {
    const { world, views, load, width } = createSprite(isStatic);
    expect(width()).toBeCloseTo(2);
    for (const frame of views.toReversed()) {
      removeImage(world, frame);
      expect(width()).toBe(0);
    }
    load(3);
    expect(width()).toBeCloseTo(3);
    replaceImage(world, views[1], blank(5));
    expect(width()).toBeCloseTo(5);
  },
);

test('directions outlast any number of others whose frames are gone', () => {
  const { world, width } = createSprite(false);
  for (let nth = 0; nth < 4000; nth++) {
    const frame = addImage(world, blank(1), { key: `${nth}` });
    addDirections(world, [frame]);
    removeImage(world, frame);
  }
  expect(width()).toBeCloseTo(2);
});
