import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { createGpuTimer, type GpuTimer } from './gpu-timer.ts';

function createContext() {
  const kind = inject('webgl') === 2 ? 'webgl2' : 'webgl';
  const gl = document.createElement('canvas').getContext(kind) as WebGLRenderingContext;
  const loser = gl.getExtension('WEBGL_lose_context');
  onTestFinished(() => loser?.loseContext());
  return gl;
}

function timeClears(gl: WebGLRenderingContext, timer: GpuTimer, count: number) {
  for (let span = 0; span < count; span++) {
    timer.begin();
    gl.clear(gl.COLOR_BUFFER_BIT);
    timer.end();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  return timer.collect();
}

test('each span gets a time, but for those during which the clock jumped', async ({ skip }) => {
  const gl = createContext();
  const timer = createGpuTimer(gl) ?? skip('This driver has no timer queries.');
  expect((await timeClears(gl, timer, 3)).map(Number.isFinite)).toEqual([true, true, true]);
  // No call makes a GPU's clock jump. The flag that says so is the only parameter that the timer reads.
  vi.spyOn(gl, 'getParameter').mockReturnValueOnce(true);
  expect(await timeClears(gl, timer, 2)).toEqual([NaN, NaN]);
  expect((await timeClears(gl, timer, 1)).map(Number.isFinite)).toEqual([true]);
  expect(gl.getError()).toBe(gl.NO_ERROR);
});

test('without the extension there is no timer', () => {
  const gl = createContext();
  vi.spyOn(gl, 'getExtension').mockReturnValue(null);
  expect(createGpuTimer(gl)).toBeUndefined();
});
