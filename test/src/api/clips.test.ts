import { addClip, addFlipbook, addImage, createFlipbookSystem } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { weigh } from '../../soak/weigh.ts';
import { createScene } from '../../support/world.ts';

test('giving a key new content again and again takes no more memory', () => {
  const { world } = createScene();
  const weighAfterChanges = () => {
    for (let fps = 1; fps <= 500; fps++)
      addClip(world, { frames: [0, 0, 0].slice(fps % 3), fps }, { key: 'walk' });
    return weigh(world);
  };
  const early = weighAfterChanges();
  expect(weighAfterChanges()).toBe(early);
});

test('a billboard that is playing a key follows its new content, in frame and in size', () => {
  const { world, spawn, Billboard } = createScene();
  const FlipbookSystem = createFlipbookSystem(world, { delta: () => 0.01 });
  const [narrow, wide] = [1, 3].map((width) =>
    addImage(world, { width, height: 1, data: new Uint8Array(width * 4) }),
  );
  const eid = spawn({ frame: narrow });
  addFlipbook(world, eid, { clip: addClip(world, { frames: [narrow] }, { key: 'walk' }) });
  FlipbookSystem(world);
  addClip(world, { frames: [wide] }, { key: 'walk' });
  FlipbookSystem(world);
  expect([Billboard.frame[eid], Billboard.width[eid]]).toEqual([wide, 3]);
});
