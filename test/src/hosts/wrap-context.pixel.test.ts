import { wrapContext } from 'bitecs-billboards';
import { expect, inject, test } from 'vitest';
import { createStage, expectColor, RED } from '../../support/stage.ts';

test('the stage draws with the version of WebGL that the run names', () => {
  const stage = createStage();
  stage.spawn({ color: RED, screenFraction: 0.5 });
  expect(stage.render()).toEqual(['....', '.rr.', '.rr.', '....']);
  expect(stage.regl.limits.version).toContain(`WebGL ${Number(inject('webgl'))}.0`);
});

test.for([true, false])('a depth texture can be read (with stencil: %s)', (stencil) => {
  const stage = createStage({ extensions: ['WEBGL_depth_texture'] });
  const scene = stage.regl.framebuffer({ width: 4, height: 4, depthTexture: true, stencil });
  stage.regl.clear({ framebuffer: scene, depth: 0.25 });
  const { depth, depthStencil } = scene as unknown as Record<string, object>;
  stage.regl({
    vert: 'attribute vec2 at; void main() { gl_Position = vec4(at, 0, 1); }',
    frag: 'precision highp float; uniform sampler2D depth; void main() { gl_FragColor = texture2D(depth, vec2(0.5)).rrrr; }',
    attributes: { at: [-1, -1, 3, -1, -1, 3] },
    uniforms: { depth: depth ?? depthStencil },
    count: 3,
  })();
  expectColor([stage.read()[0] / 255], [0.25]);
});

test('a float framebuffer keeps values above 1', () => {
  const { regl } = createStage();
  const framebuffer = regl.framebuffer({ width: 1, height: 1, colorType: 'float' });
  regl.clear({ framebuffer, color: [2.5, 0, 0, 1] });
  expect([...regl.read<Float32Array>({ framebuffer })]).toEqual([2.5, 0, 0, 1]);
});

test('a half-float framebuffer is complete', () => {
  const { regl } = createStage({ extensions: ['OES_texture_half_float'] });
  expect(regl.framebuffer({ width: 2, height: 2, colorType: 'half float' }).width).toBe(2);
  expect(regl._gl.getError()).toBe(0);
});

test('what is not a context is refused', () => {
  expect(() => wrapContext(document.createElement('canvas') as never)).toThrow('not a WebGL context');
});
