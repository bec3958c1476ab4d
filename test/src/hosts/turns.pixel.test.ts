import {
  addMaterial,
  applyLighting,
  createShadowSystem,
  Facing,
  setCamera,
  setSunlight,
} from 'bitecs-billboards';
import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { expectColor } from '../../support/stage.ts';
import { SLAB_VERT, slab, slabFrag } from '../../support/yard.ts';
import { clear, colorAt, createGameContext, joinGame, readBytes } from './game-context.ts';
import { readState } from './gl-state.ts';

test('a game with its own GL code casts and receives, and keeps its state', () => {
  const gl = createGameContext();
  const { world, camera, RenderSystem, spawn, draw } = joinGame(gl);
  const clipFromWorld = mat4.multiply(
    [],
    mat4.ortho([], -8, 8, -8, 8, 1, 10),
    mat4.lookAt([], [0, 5, 0], [0, 0, 0], [0, 0, -1]),
  );
  setCamera(world, camera, { position: [0, 5, 0], target: [0, 0, 0], up: [0, 0, -1], orthoHeight: 16 });
  setSunlight(world, { direction: [0, 1, 0], color: [1, 1, 1], ambient: [0, 0, 0] });
  addMaterial(world, spawn({ position: [5, 20, 0], size: 3, facing: Facing.View }), { castShadow: true });
  const ShadowSystem = createShadowSystem(world, RenderSystem.regl, {
    size: 256,
    distance: 20,
    drawCasters: ({ view, projection }) => drawSlab(slab(1.5, 20), mat4.multiply([], projection, view)),
  });

  const program = gl.createProgram();
  for (const [type, text] of [
    [gl.VERTEX_SHADER, SLAB_VERT],
    [gl.FRAGMENT_SHADER, slabFrag(ShadowSystem)],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  gl.enable(gl.DEPTH_TEST);

  function drawSlab(points: number[], matrix: mat4) {
    applyLighting(gl, program, ShadowSystem, 3);
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(points), gl.STREAM_DRAW);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, 'clipFromWorld'), false, Array.from(matrix));
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  draw();
  drawSlab(slab(8), clipFromWorld);
  const state = readState(gl);
  ShadowSystem(world);
  expect(readState(gl)).toEqual(state);
  clear(gl);
  drawSlab(slab(8), clipFromWorld);
  const bytes = readBytes(gl);
  expectColor(
    [3, 8, 13].map((x) => colorAt(bytes, x, 8)[1]),
    [1, 0, 0],
  );

  RenderSystem.destroy();
  expect(() => ShadowSystem(world)).toThrow(/was destroyed/);
});
