import { expect, test } from 'vitest';
import { createGpu } from '../../../systems/render/gpu.ts';
import { handleOf, uploadRectangle } from '../../../systems/render/raw-texture.ts';
import { createStage } from '../../support/stage.ts';

test("a regl texture's handle is the one that regl attaches", () => {
  const { regl } = createStage();
  const gl = regl._gl;
  const texture = regl.texture({ width: 1, height: 1 });
  regl({ framebuffer: regl.framebuffer({ color: texture, depthStencil: false }) })(() => {
    regl.clear({ color: [0, 0, 0, 0] });
    const { FRAMEBUFFER, COLOR_ATTACHMENT0, FRAMEBUFFER_ATTACHMENT_OBJECT_NAME: OBJECT } = gl;
    expect(gl.getFramebufferAttachmentParameter(FRAMEBUFFER, COLOR_ATTACHMENT0, OBJECT)).toBe(
      handleOf(texture),
    );
  });
});

test('a rectangle lands as given, whatever the last upload flipped or premultiplied', () => {
  const { regl } = createStage();
  const texture = regl.texture({
    width: 2,
    height: 2,
    data: new Uint8Array(16),
    flipY: true,
    premultiplyAlpha: true,
  });
  uploadRectangle(createGpu(regl), texture, Uint8Array.of(200, 0, 0, 100, 0, 200, 0, 50), [1, 0, 1, 2]);
  const bytes = regl.read({ framebuffer: regl.framebuffer({ color: texture, depthStencil: false }) });
  expect(Array.from(bytes)).toEqual([0, 0, 0, 0, 200, 0, 0, 100, 0, 0, 0, 0, 0, 200, 0, 50]);
});
