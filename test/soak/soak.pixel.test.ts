import { removeEntity } from 'bitecs';
import { createRenderSystem } from 'bitecs-billboards';
import { bakeModel } from 'bitecs-billboards/impostors';
import { expect, test } from 'vitest';
import { createStage, shareThatDiffers } from '../support/stage.ts';
import { VIEWPORT } from './core-calls.ts';
import { MODEL } from './feature-calls.ts';
import { LENGTH, LONG_ENOUGH, SEED } from './length.ts';
import { createSoak } from './soak.ts';
import { CAPACITY } from './state.ts';
import { weigh } from './weigh.ts';

test('random calls of every kind draw with no GL error, and leave nothing behind', LONG_ENOUGH, async () => {
  const stage = createStage({ pixels: VIEWPORT.width, capacity: CAPACITY, background: [0.3, 0.4, 0.5] });
  const { world, regl, RenderSystem } = stage;
  removeEntity(world, stage.camera);
  const { state, run, empty } = createSoak(world, SEED, await bakeModel(regl, MODEL, { size: 64, grid: 4 }));
  const countObjects = () =>
    regl.stats.textureCount + regl.stats.bufferCount + regl.stats.elementsCount + regl.stats.framebufferCount;
  const objectsBefore = countObjects();
  stage.clear();
  const blank = stage.read();
  let pictures = 0;

  function draw(camera: number, render = RenderSystem) {
    stage.clear();
    render(world, { camera });
    return stage.read();
  }
  function drawAll() {
    for (const camera of state.cameras.keys()) {
      const picture = draw(camera);
      expect(picture.every((byte, at) => at % 4 < 3 || byte === 255)).toBe(true);
      if (shareThatDiffers(picture, blank) > 0) pictures++;
    }
  }

  const rounds = Array.from({ length: 8 * LENGTH }, () => {
    run(30, drawAll);
    const [camera] = state.cameras.keys();
    // Whatever has gone stale on the GPU shows against a renderer that starts afresh.
    const fresh = createRenderSystem(world, regl);
    expect(shareThatDiffers(draw(camera), draw(camera, fresh), 2)).toBe(0);
    fresh.destroy();
    empty();
    expect(draw(camera)).toEqual(blank);
    return { objects: countObjects(), bytes: weigh(world) };
  });
  expect(pictures).toBeGreaterThan(120);
  const most = (name: 'objects' | 'bytes', half: number) =>
    Math.max(...rounds.slice(half * 4 * LENGTH, (half + 1) * 4 * LENGTH).map((round) => round[name]));
  expect(most('objects', 1)).toBeLessThanOrEqual(most('objects', 0));
  expect(most('bytes', 1)).toBeLessThan(most('bytes', 0) * 1.2);
  RenderSystem.destroy();
  expect(countObjects()).toBe(objectsBefore);
});
