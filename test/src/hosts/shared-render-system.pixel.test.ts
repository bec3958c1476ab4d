import { addImage, Blend, createSharedRenderSystem } from 'bitecs-billboards';
import { expect, inject, test, vi } from 'vitest';
import { createStage, shareThatDiffers } from '../../support/stage.ts';
import {
  clear,
  colorAt,
  createGameContext,
  joinGame,
  loseAndRestore,
  readBytes,
  SIZE,
} from './game-context.ts';
import { countObjects, readState, scrambleState } from './gl-state.ts';

/** The picture on a context that nobody else has touched. */
function drawUndisturbed() {
  const gl = createGameContext();
  const game = joinGame(gl);
  game.populate();
  clear(gl);
  const blank = readBytes(gl);
  game.draw();
  const picture = readBytes(gl);
  expect(shareThatDiffers(picture, blank)).toBeGreaterThan(0.4);
  return picture;
}

test('a shared context shows what a regl of its own shows', () => {
  const stage = createStage({ pixels: SIZE, background: [0.2, 0.2, 0.2] });
  const gl = createGameContext();
  const game = joinGame(gl);
  const image = { width: 2, height: 1, data: [255, 0, 0, 255, 0, 99, 255, 128] };
  for (const { world, spawn } of [stage, game])
    spawn({ position: [0.3, 0, -2], frame: addImage(world, image) });
  clear(gl);
  game.draw();
  expect(readBytes(gl)).toEqual(stage.draw());
});

test("the game's state changes nothing that we draw", () => {
  const gl = createGameContext();
  clear(gl);
  scrambleState(gl);
  const game = joinGame(gl);
  game.populate();
  game.draw();
  expect(readBytes(gl)).toEqual(drawUndisturbed());
});

test('nor does state that the game sets between two of our frames', () => {
  const gl = createGameContext();
  const game = joinGame(gl);
  game.populate();
  game.draw();
  clear(gl);
  scrambleState(gl);
  game.draw();
  expect(readBytes(gl)).toEqual(drawUndisturbed());
});

test("joining, drawing, failing and leaving change none of the game's state, nor its context object", () => {
  const gl = createGameContext();
  scrambleState(gl);
  const before = readState(gl);
  const expectUnchanged = () => {
    expect(gl.getError()).toBe(gl.NO_ERROR);
    expect(readState(gl)).toEqual(before);
  };
  const game = joinGame(gl);
  expectUnchanged();
  game.populate();
  for (let frame = 0; frame < 20; frame++) game.draw();
  expectUnchanged();
  expect(() => game.draw({ camera: 99 })).toThrow('not a camera');
  const { regl } = game.RenderSystem;
  const framebuffer = regl.framebuffer({ width: 1, height: 1 });
  regl.clear({ framebuffer, color: [0, 1, 0, 1] });
  expect([...regl.read({ framebuffer })]).toEqual([0, 255, 0, 255]);
  expectUnchanged();
  game.destroy();
  expectUnchanged();
  expect(Reflect.ownKeys(gl)).toEqual([]);
});

test('two worlds can share one context with the game', () => {
  const gl = createGameContext();
  const [first, second] = [joinGame(gl), joinGame(gl)];
  first.spawn({ position: [-1, 0, -2], color: [1, 0, 0] });
  second.spawn({ position: [1, 0, -2], color: [0, 1, 0] });
  for (const game of [first, second, first, second]) {
    clear(gl);
    game.draw();
    const red = +(game === first);
    expect(colorAt(readBytes(gl), red ? 4 : 12, 8)).toEqual([red, 1 - red, 0]);
  }
});

/** Those that Chromium waits for its GPU process to report. */
const SLOW =
  /^(BLEND_|DEPTH_(FUNC|RANGE|WRITE)|COLOR_WRITE|FRONT_FACE|CULL_FACE_|SCISSOR_BOX|SAMPLES|UNPACK_(ROW|SKIP))/;

/** Returns a function that lists the slow parameters that were asked for from now on. */
function noteSlowQuestions(gl: WebGL2RenderingContext) {
  const asked = vi.spyOn(gl, 'getParameter');
  const slow = Object.keys(Object.getPrototypeOf(gl)).filter((name) => SLOW.test(name));
  return () => {
    expect(asked).toHaveBeenCalled();
    return slow.filter((name) => asked.mock.calls.some(([number]) => number === gl[name as 'BLEND']));
  };
}

test('after its first frame it asks for nothing slow, and still puts back what the game has set since', () => {
  const gl = createGameContext();
  const [game, other] = [joinGame(gl), joinGame(gl)];
  game.populate();
  game.draw();
  other.destroy();
  const setByShortForms = () => {
    gl.blendFunc(gl.DST_COLOR, gl.SRC_ALPHA);
    gl.blendEquation(gl.FUNC_SUBTRACT);
  };
  for (const change of [scrambleState, setByShortForms]) {
    change(gl);
    const before = readState(gl);
    const listSlow = noteSlowQuestions(gl);
    game.draw();
    expect(listSlow()).toEqual([]);
    vi.restoreAllMocks();
    expect(readState(gl)).toEqual(before);
  }
});

test('what the game set before its context was lost does not come back', async () => {
  const gl = createGameContext();
  const game = joinGame(gl);
  game.populate();
  scrambleState(gl);
  await loseAndRestore(gl, () => gl.depthFunc(gl.GREATER));
  game.draw();
  expect(readState(gl)).toMatchObject({ BLEND_DST_RGB: gl.ZERO, DEPTH_FUNC: gl.LESS, DEPTH_WRITEMASK: true });
});

test('with two active draw buffers it draws into the first, and leaves the second as it was', () => {
  const gl = createGameContext();
  const extension = gl.getExtension('WEBGL_draw_buffers');
  const attachments = [gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT0 + 1];
  const attach = (at: number, texture: WebGLTexture) =>
    gl.framebufferTexture2D(gl.FRAMEBUFFER, at, gl.TEXTURE_2D, texture, 0);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  const textures = attachments.map((attachment) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, SIZE, SIZE, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    attach(attachment, texture);
    return texture;
  });
  if (extension) extension.drawBuffersWEBGL(attachments);
  else gl.drawBuffers(attachments);

  for (const sharing of [{}, { assumesDefaults: true }]) {
    const target = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    const game = joinGame(gl, sharing);
    game.spawn({ position: [0, 0, -2], color: [1, 0, 0] });
    // The second round's clear shows that both buffers are active again.
    gl.clearColor(0, 0, +!sharing.assumesDefaults, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    game.draw();
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const middles = textures.map((texture) => {
      attach(gl.COLOR_ATTACHMENT0, texture);
      return colorAt(readBytes(gl), 8, 8);
    });
    expect(middles).toEqual([
      [1, 0, 0],
      [0, 0, +!sharing.assumesDefaults],
    ]);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  }
});

test.runIf(inject('webgl') === 2)('it notices when the game makes its framebuffer multisampled', () => {
  const gl = createGameContext();
  const game = joinGame(gl);
  game.spawn({ position: [0, 0, -2], blend: Blend.Cutout });
  const renderbuffer = gl.createRenderbuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer);
  const enable = vi.spyOn(gl, 'enable');
  const smoothsEdges = [0, 4, 0].map((samples) => {
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl.RGBA8, SIZE, SIZE);
    enable.mockClear();
    game.draw();
    return enable.mock.calls.flat().includes(gl.SAMPLE_ALPHA_TO_COVERAGE);
  });
  expect(smoothsEdges).toEqual([false, true, false]);
});

test('assumesDefaults asks for nothing slow, draws the same, and leaves the defaults', () => {
  const gl = createGameContext();
  const game = joinGame(gl, { assumesDefaults: true });
  game.populate();
  game.draw();
  clear(gl);
  scrambleState(gl);
  expect(Reflect.ownKeys(gl)).toEqual([]);
  const listSlow = noteSlowQuestions(gl);
  game.draw();
  expect(listSlow()).toEqual([]);
  expect(readBytes(gl)).toEqual(drawUndisturbed());
  expect(readState(gl)).toMatchObject({ BLEND_DST_RGB: gl.ZERO, DEPTH_FUNC: gl.LESS, DEPTH_WRITEMASK: true });
});

test("keepsClipping lets the game's scissor test apply", () => {
  const gl = createGameContext();
  const game = joinGame(gl, { keepsClipping: true });
  game.spawn({ position: [0, 0, -2], size: 9 });
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 8, SIZE);
  game.draw();
  expect([7, 8].map((x) => colorAt(readBytes(gl), x, 8)[0])).toEqual([1, 0]);
});

test('a game that draws the moment its context is back gets the same picture', async () => {
  const gl = createGameContext();
  let before: unknown;
  let after: unknown;
  gl.canvas.addEventListener('webglcontextrestored', () => {
    clear(gl);
    scrambleState(gl);
    before = readState(gl);
    game.draw();
    after = gl.getError();
  });
  const game = joinGame(gl);
  game.populate();
  game.draw();
  await loseAndRestore(gl, () => game.draw());
  expect(after).toBe(gl.NO_ERROR);
  expect(readState(gl)).toEqual(before);
  expect(readBytes(gl)).toEqual(drawUndisturbed());
});

test('destroy deletes every GL object, and the system says so afterwards', () => {
  const gl = createGameContext();
  const count = countObjects(gl);
  const game = joinGame(gl);
  game.populate();
  game.draw();
  expect(count()).toBeGreaterThan(10);
  game.RenderSystem.destroy();
  expect(count()).toBe(0);
  expect(() => game.draw()).toThrow('was destroyed');
});

test('mistakes are refused with the fix', () => {
  const gl = createGameContext();
  const game = joinGame(gl);
  expect(() => createSharedRenderSystem(game.world, gl.canvas as never)).toThrow('getContext');
  expect(() => createSharedRenderSystem(game.world, gl, { restore: true } as never)).toThrow(
    'no option "restore"',
  );
  expect(() => game.draw({ sceneDepth: {} })).toThrow('not a WebGLTexture');
  expect(() => game.draw({ targetSize: { width: 0, height: 1 } })).toThrow('targetSize.width is 0');
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  expect(() => game.draw({ sceneDepth: gl.createTexture() })).toThrow('Give targetSize');
});
