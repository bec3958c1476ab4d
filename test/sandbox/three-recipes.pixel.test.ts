import { act, createRoot } from '@react-three/fiber';
import { getAllEntities } from 'bitecs';
import { addMaterial, addSoftness, Blend } from 'bitecs-billboards';
import { createElement, StrictMode } from 'react';
import { describe, expect, inject, test, vi } from 'vitest';
import { compose } from '../../sandbox/examples/three-composer.ts';
import { Billboards } from '../../sandbox/examples/three-fiber.ts';
import { colorAt, readBytes, SIZE } from '../src/hosts/game-context.ts';
import { createGame } from '../src/three/three-game.ts';
import { BLACK, expectColor, RED } from '../support/stage.ts';

describe.runIf(inject('webgl') === 2)('the recipe for', () => {
  test('a composer softens smoke, and blooms what glows', () => {
    const { world, renderer, scene, camera, gl, spawn, addPlane } = createGame({}, 64);
    const composer = compose(world, renderer, scene, camera);
    function colorOf(x: number, y: number) {
      composer.render();
      return colorAt(readBytes(gl, 64), x, y, 64);
    }
    addPlane([0, 0, -5], BLACK, {}, 20);
    addSoftness(world, spawn([-2, 0, -4], { size: 2, color: RED }), { distance: 4 });
    expectColor(colorOf(16, 32), [0.537, 0, 0]);
    const lamp = spawn([2, 0, -4], { size: 1, color: BLACK, blend: Blend.Opaque });
    expect(colorOf(48, 40)).toEqual(BLACK);
    addMaterial(world, lamp, { emissive: [0, 2, 0] });
    expect(colorOf(48, 40)[1]).toBeGreaterThan(0.2);
  });

  test('React Three Fiber draws under StrictMode, and leaves nothing behind', async () => {
    vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true);
    const { world, renderer, gl, spawn } = createGame();
    const eid = spawn([0, 0, 0], { color: RED });
    const root = createRoot(renderer.domElement);
    await root.configure({
      gl: renderer,
      frameloop: 'never',
      size: { width: SIZE, height: SIZE, top: 0, left: 0 },
    });
    async function colorWith(child: ReturnType<typeof createElement> | null) {
      const store = await act(async () => root.render(createElement(StrictMode, null, child)));
      store.getState().advance(0);
      return colorAt(readBytes(gl), 8, 8);
    }
    expect(await colorWith(createElement(Billboards, { world }))).toEqual(RED);
    expect(await colorWith(null)).toEqual(BLACK);
    expect(getAllEntities(world)).toEqual([eid]);
  });
});
