import { Blend } from 'bitecs-billboards';
import { expect, test } from 'vitest';
import { loseAndRestore } from '../../src/hosts/game-context.ts';
import { createStage, type Stage, shareThatDiffers } from '../../support/stage.ts';

/** More than one run of quads, so that a lost divisor would show. */
function populate(stage: Stage) {
  const frames = [0, 1, 2].map((nth) => stage.image(8, 8, (x, y) => [x * 32, y * 32, nth * 120, 200]));
  for (let nth = 0; nth < 600; nth++) {
    const position = [((nth % 25) - 12) * 3, (Math.floor(nth / 25) - 12) * 3, -40];
    const blend = nth % 2 ? Blend.Cutout : Blend.Alpha;
    stage.spawn({ position, size: 3, frame: frames[nth % 3], blend, static: nth < 300 });
  }
}

const tickOf = (stage: Stage) => () => void stage.RenderSystem(stage.BillboardSystem(stage.world));

test('ticks do nothing while the context is lost, and the picture comes back, every time', async () => {
  const stage = createStage({ pixels: 64 });
  const blank = stage.draw();
  populate(stage);
  const picture = stage.draw();
  expect(shareThatDiffers(picture, blank)).toBeGreaterThan(0.7);
  for (let round = 0; round < 2; round++) {
    await loseAndRestore(stage.regl._gl, () => {
      tickOf(stage)();
      expect(stage.RenderSystem.statistics.draws).toBe(0);
    });
    expect(shareThatDiffers(stage.draw(), picture)).toBe(0);
  }
});

test('an image that was added while the context was lost shows afterwards', async () => {
  const stage = createStage();
  const eid = stage.spawn({ screenFraction: 0.5 });
  stage.draw();
  await loseAndRestore(stage.regl._gl, () => {
    stage.Billboard.frame[eid] = stage.image(1, 1, () => [0, 255, 0, 255]);
  });
  expect(stage.render()).toEqual(['....', '.gg.', '.gg.', '....']);
});

test("a tick in the game's own restore listener does not throw, even before regl has heard", async () => {
  const stage = createStage();
  stage.spawn({ screenFraction: 0.5 });
  stage.draw();
  let outcome: unknown;
  const tick = () => {
    try {
      tickOf(stage)();
      outcome = 'fine';
    } catch (error) {
      outcome = error;
    }
  };
  stage.canvas.addEventListener('webglcontextrestored', tick, true);
  await loseAndRestore(stage.regl._gl);
  expect(outcome).toBe('fine');
  expect(stage.render()).toEqual(['....', '.ww.', '.ww.', '....']);
});
