import { addComponent, removeEntity } from 'bitecs';
import { addFade, Blend, createFadeSystem, Facing, removeImage, setCamera, touch } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { createRandom } from '../../support/random.ts';
import { createStage, type Stage, shareThatDiffers } from '../../support/stage.ts';

// A far near plane, so that the depth buffer can tell parallel quads apart.
const camera = { near: 10, position: [120, 170, 210], target: [0, 0, 0], fovY: 0.33 };

function plant(stage: Stage, options: (index: number) => object) {
  const random = createRandom(1);
  const frame = stage.image(16, 16, (x, y) => [
    255,
    x * 16,
    y * 16,
    Math.hypot(x - 7.5, y - 7.5) < 8 ? 200 : 0,
  ]);
  return Array.from({ length: 3000 }, (_, index) =>
    stage.spawn({
      position: [random(-70, 70), random(0, 4), random(-70, 70)],
      rotation: [random(-1, 1), random(-1, 1), random(-1, 1), 1],
      size: [random(2, 4), random(2, 4)],
      pivot: [0.3, 0],
      roll: random(-0.5, 0.5),
      axis: [0.2, 1, 0.1],
      color: [random(), random(), random()],
      frame,
      ...options(index),
    }),
  );
}

/** Draws the stage as it is and then with everything Static, and checks that most of it no longer uploads. */
function expectSameWhenStatic(stage: Stage, ids: number[], shareAllowed: number) {
  stage.draw();
  const moving = stage.draw();
  const movingBytes = stage.RenderSystem.statistics.bytesUploaded;
  for (const eid of ids) addComponent(stage.world, eid, stage.Static);
  stage.draw();
  const still = stage.draw();
  expect(stage.RenderSystem.statistics.bytesUploaded).toBeLessThan(movingBytes * 0.6);
  expect(
    shareThatDiffers(
      moving,
      new Uint8Array(moving.length).map((_, at) => (at % 4 === 3 ? 255 : 0)),
    ),
  ).toBeGreaterThan(0.3);
  expect(shareThatDiffers(moving, still, 40)).toBeLessThanOrEqual(shareAllowed);
}

const sameEverywhere = (facing: number) => [Facing.None, Facing.View, Facing.ViewAxis].includes(facing as 0);

for (const blend of ['Alpha', 'Cutout'] as const) {
  test.each(Object.entries(Facing))(
    `Static ${blend} billboards facing %s look as moving ones do`,
    (_, facing) => {
      const stage = createStage({ pixels: 96, height: 64, capacity: 4000, camera });
      const ids = plant(stage, () => ({ facing, blend: Blend[blend] }));
      // Where a rotation is shared, edges shift by a fraction of a pixel, and a few pixels change hands.
      expectSameWhenStatic(stage, ids, sameEverywhere(facing) ? 0.002 : 0.03);
    },
  );
}

test('Static and moving billboards of every blend mode share one order', () => {
  const stage = createStage({ pixels: 96, height: 64, capacity: 4000, camera });
  const ids = plant(stage, (index) => ({
    facing: Facing.View,
    blend: index % 11,
    sortBias: index % 7 ? 0 : 30,
    opacity: 0.8,
  }));
  expectSameWhenStatic(
    stage,
    ids.filter((_, index) => index % 5),
    0.002,
  );
});

test('overlapping Static cutouts at one depth keep their order under an orthographic camera', () => {
  const stage = createStage({
    pixels: 96,
    capacity: 4000,
    camera: { position: [0, 0, 10], orthoHeight: 60 },
  });
  const random = createRandom(2);
  const ids = plant(stage, () => ({ blend: Blend.Cutout, position: [random(-30, 30), random(-30, 30), 0] }));
  expectSameWhenStatic(stage, ids, 0.002);
});

test.each(['Alpha', 'Cutout'] as const)(
  'far Static %s billboards follow touch, fades, removal and their images',
  (blend) => {
    const stage = createStage({ pixels: 4, height: 1, camera: { position: [0, 0, 100], fovY: 0.01 } });
    const FadeSystem = createFadeSystem(stage.world, { delta: () => 1 });
    const frame = stage.image(1, 1, () => [0, 0, 255, 255], { key: 'blue' });
    const [a, b, c] = [0, 0, 0, frame].map((shown, index) =>
      stage.spawn({ position: [index - 1.5, 0, 0], frame: shown, blend: Blend[blend], static: true }),
    );
    expect(stage.render()).toEqual(['wwwb']);
    stage.Billboard.blue[a] = 0;
    touch(stage.world, a);
    expect(stage.render()).toEqual(['ywwb']);
    removeEntity(stage.world, b);
    expect(stage.render()).toEqual(['y.wb']);
    addFade(stage.world, c, { to: 0 });
    stage.render();
    FadeSystem(stage.world);
    expect(stage.render()).toEqual(['y..b']);
    removeImage(stage.world, frame);
    stage.image(1, 1, () => [255, 0, 0, 255]);
    expect(stage.render()).toEqual(['y...']);
    stage.image(1, 1, () => [0, 255, 0, 255], { key: 'blue' });
    expect(stage.render()).toEqual(['y..g']);
    setCamera(stage.world, stage.camera, { position: [1, 0, 100] });
    expect(stage.render()).toEqual(['..g.']);
  },
);
