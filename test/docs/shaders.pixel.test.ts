import { addMaterial, addShader } from 'bitecs-billboards';
import { expect, test, vi } from 'vitest';
import page from '../../docs/materials.md?raw';
import { createFlatStage, plain } from '../support/flat-stage.ts';
import { GREEN, RED } from '../support/stage.ts';

test("the manual's shaders compile, and its dissolve hides what is dark in the noise", () => {
  const errors = vi.spyOn(console, 'error');
  const stage = createFlatStage(4);
  const hero = stage.put(-1, 0, { size: [2, 8], color: RED });
  const coin = stage.put(1, 0, { size: [2, 8], color: GREEN });
  const names = {
    addMaterial,
    addShader,
    world: stage.world,
    hero,
    coin,
    image: plain(1, 1, [0, 0, 0, 255]),
  };
  const [, sample] = page.match(/## Write your own shader\s+```ts\n(.*?)```/s)!;

  // oxlint-disable-next-line no-implied-eval
  new Function(...Object.keys(names), sample)(...Object.values(names));
  expect(stage.render()).toEqual(['..gg', '..gg', '..gg', '..gg']);
  expect(errors).not.toHaveBeenCalled();
});
