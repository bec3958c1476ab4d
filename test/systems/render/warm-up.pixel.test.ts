import { addMaterial, addShader, Blend } from 'bitecs-billboards';
import { expect, test, vi } from 'vitest';
import { createGrove } from '../../support/grove.ts';

test('what a game first needs in mid-play has been compiled before', async ({ skip }) => {
  const grove = createGrove({ pixels: 8 });
  const gl = grove.regl._gl;
  skip(!gl.getExtension('KHR_parallel_shader_compile'), 'This driver compiles only on the main thread.');
  const sources = vi.spyOn(gl, 'shaderSource');
  const texts = () => sources.mock.calls.map(([, text]) => text);
  const eid = grove.spawn();
  addMaterial(grove.world, eid);
  const shader = addShader(grove.world, { key: 'a', fragment: 'void shade(inout Surface surface) {}' });

  // Eight programs, for blended and solid images: as they are, with detail, outline or the shader.
  sources.mockClear();
  grove.draw();
  const isWarm = () =>
    grove.draw() && texts().filter((text) => text.includes('#define SHADE 1')).length === 4;
  await expect.poll(isWarm, { timeout: 100_000, interval: 5 }).toBe(true);
  const warmed = new Set(texts());
  sources.mockClear();

  grove.BlendMode.mode[eid] = Blend.Cutout;
  grove.draw();
  addMaterial(grove.world, eid, { shader });
  grove.draw();
  expect(texts().length).toBeGreaterThanOrEqual(4);
  expect(texts().filter((text) => !warmed.has(text))).toEqual([]);
});
