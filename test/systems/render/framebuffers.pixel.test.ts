import { addImage, addSoftness, Blend, setCamera } from 'bitecs-billboards';
import { expect, inject, test } from 'vitest';
import {
  clear,
  colorAt,
  createGameContext,
  joinGame,
  readBytes,
  SIZE,
} from '../../src/hosts/game-context.ts';
import { createStage, expectColor, RED } from '../../support/stage.ts';

const isWebGL2 = inject('webgl') === 2;
/** What the depth buffer holds 4 in front of a camera whose near is 1 and far is 10. */
const DEPTH_AT_4 = (1 - 1 / 4) / (1 - 1 / 10);

function bindNewFramebuffer(gl: WebGL2RenderingContext, size = SIZE) {
  gl.getExtension('WEBGL_depth_texture');
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const [, depth] = [
    [gl.COLOR_ATTACHMENT0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE],
    [
      gl.DEPTH_ATTACHMENT,
      isWebGL2 ? gl.DEPTH_COMPONENT24 : gl.DEPTH_COMPONENT,
      gl.DEPTH_COMPONENT,
      gl.UNSIGNED_INT,
    ],
  ].map(([attachment, stored, format, type]) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, stored, size, size, 0, format, type, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    return texture;
  });
  return { framebuffer, depth };
}

test('billboards go to the bound framebuffer, in linear light if asked, and not to the canvas', () => {
  const gl = createGameContext();
  const game = joinGame(gl);
  game.spawn({ position: [0, 0, -2], color: [0.5, 1, 0] });
  const { framebuffer } = bindNewFramebuffer(gl);
  clear(gl);
  game.draw({ colorSpace: 'linear' });
  expect(gl.getParameter(gl.FRAMEBUFFER_BINDING)).toBe(framebuffer);
  expectColor(colorAt(readBytes(gl), 8, 8), [0.214, 1, 0], 1);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  expectColor(colorAt(readBytes(gl), 8, 8), [0, 0, 0], 0);
  game.draw();
  expectColor(colorAt(readBytes(gl), 8, 8), [0.5, 1, 0], 1);
});

test("the game's depth texture softens particles in a target larger than the canvas", () => {
  const gl = createGameContext();
  const game = joinGame(gl);
  const targetSize = { width: 32, height: 32 };
  setCamera(game.world, game.camera, { viewport: targetSize });
  addSoftness(game.world, game.spawn({ position: [0, 0, -3], size: 9 }), { distance: 2 });

  for (const wallFrom of [0, 16]) {
    const sceneDepth = bindNewFramebuffer(gl, 32).depth;
    clear(gl);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(wallFrom, 0, 16, 32);
    clear(gl, DEPTH_AT_4);
    gl.disable(gl.SCISSOR_TEST);
    bindNewFramebuffer(gl, 32);
    clear(gl);
    game.draw({ sceneDepth, targetSize });
    const bytes = readBytes(gl, 32);
    expectColor(colorAt(bytes, wallFrom + 12, 16, 32), [0.6, 0.6, 0.6]);
    expectColor(colorAt(bytes, 28 - wallFrom, 16, 32), [1, 1, 1]);
  }
});

test.runIf(isWebGL2)('a multisampled framebuffer smooths the edges of cutouts', () => {
  const gl = createGameContext();
  const game = joinGame(gl);
  const frame = addImage(game.world, { width: 2, height: 1, data: [255, 0, 0, 255, 255, 0, 0, 0] });
  // The quad's own edges are off the screen, so only the image's edge can be smoothed.
  game.spawn({ position: [0, 0, -2], size: [9, 9], roll: 0.3, frame, blend: Blend.Cutout });
  const resolved = bindNewFramebuffer(gl).framebuffer;
  const multisampled = gl.createFramebuffer();
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, multisampled);
  gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
  gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RGBA8, SIZE, SIZE);
  gl.framebufferRenderbuffer(
    gl.DRAW_FRAMEBUFFER,
    gl.COLOR_ATTACHMENT0,
    gl.RENDERBUFFER,
    gl.getParameter(gl.RENDERBUFFER_BINDING),
  );
  game.draw();
  expect(gl.getParameter(gl.READ_FRAMEBUFFER_BINDING)).toBe(resolved);

  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, multisampled);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
  gl.blitFramebuffer(0, 0, SIZE, SIZE, 0, 0, SIZE, SIZE, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  gl.bindFramebuffer(gl.FRAMEBUFFER, resolved);
  const reds = new Set(readBytes(gl).filter((_, at) => at % 4 === 0));
  expect(reds.size).toBeGreaterThan(3);
});

test("on the game's regl, billboards go to the framebuffer in scope", () => {
  const stage = createStage();
  stage.spawn({ color: [0.5, 1, 0], screenFraction: 1 });
  const framebuffer = stage.regl.framebuffer({ width: 4, height: 4, colorType: 'float' });
  framebuffer.use(() => {
    stage.clear();
    stage.RenderSystem(stage.BillboardSystem(stage.world), { colorSpace: 'linear' });
  });
  expectColor(stage.regl.read<Float32Array>({ framebuffer }).subarray(0, 3), [0.214, 1, 0], 0.2);
  expect(stage.letters()).toEqual(['....', '....', '....', '....']);
});

test("on the game's regl, its own instanced draws and ours take turns unharmed", () => {
  const stage = createStage();
  const drawBars = stage.regl({
    vert: 'attribute vec2 corner; attribute float row; void main() { gl_Position = vec4(corner.x, row + corner.y, 0, 1); }',
    frag: 'void main() { gl_FragColor = vec4(0, 0, 1, 1); }',
    attributes: {
      corner: [-1, 0, 1, 0, -1, 0.5, 1, 0.5],
      row: { buffer: stage.regl.buffer([-1, 0.5]), divisor: 1 },
    },
    primitive: 'triangle strip',
    count: 4,
    instances: 2,
  });
  stage.spawn({ color: RED, screenFraction: 0.5 });
  for (let frame = 0; frame < 3; frame++) {
    stage.draw();
    drawBars();
    expect(stage.letters()).toEqual(['bbbb', '.rr.', '.rr.', 'bbbb']);
  }
});
