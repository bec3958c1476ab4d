import { pick } from 'bitecs-billboards';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { describe, expect, inject, test, vi } from 'vitest';
import { GREEN, RED } from '../../support/stage.ts';
import { colorAt, SIZE } from '../hosts/game-context.ts';
import { createGame } from './three-game.ts';

function createGameWithRear() {
  const game = createGame();
  const billboards = game.join();
  const ahead = game.spawn([0, 0, -4], { color: RED });
  const behind = game.spawn([0, 0, 4], { color: GREEN });
  const rear = game.camera.clone().rotateY(Math.PI);
  return { ...game, billboards, ahead, behind, rear, picked: () => pick(game.world, 8, 8)?.eid };
}

describe.runIf(inject('webgl') === 2)('`pick` follows the canvas', () => {
  test.for(['directly', 'through a composer'])('drawn %s, whatever else is rendered', (how) => {
    const { renderer, scene, camera, rear, ahead, picked, billboards, spawn } = createGameWithRear();
    spawn([1, 0, 5]);
    const composer = new EffectComposer(renderer);
    composer.addPass(new RenderPass(scene, camera));
    composer.addPass(new OutputPass());
    function renderAside(seenBy: THREE.Camera, target: THREE.WebGLRenderTarget | null) {
      renderer.setRenderTarget(target);
      if (!target) renderer.setViewport(0, 0, 4, 4);
      renderer.render(scene, seenBy);
      renderer.setRenderTarget(null);
      renderer.setViewport(0, 0, SIZE, SIZE);
    }
    const targets = [
      null,
      ...[
        [SIZE, SIZE],
        [4, 4],
        [32, 8],
      ].map((size) => new THREE.WebGLRenderTarget(...size)),
    ];
    for (const target of targets) {
      for (const seenBy of [rear, camera]) {
        if (how === 'directly') renderer.render(scene, camera);
        else composer.render();
        renderAside(seenBy, target);
        expect([picked(), billboards.statistics.visible]).toEqual([ahead, 1]);
      }
    }
  });

  test('when the game changes to another camera, also in a smaller viewport', () => {
    const { renderer, render, rear, ahead, behind, picked, camera } = createGameWithRear();
    render(null, rear);
    expect(picked()).toBe(behind);
    renderer.setViewport(0, 2, SIZE, 12);
    for (const _ of [0, 1]) render(null, camera);
    expect(picked()).toBe(ahead);
  });

  test("when another render's tick has moved Static billboards to other clusters", () => {
    const { render, rear, spawn, world, addPlane, renderer } = createGameWithRear();
    const tree = spawn([-3, 3, -4], { static: true, size: 2, color: GREEN });
    const target = new THREE.WebGLRenderTarget(4, 8);
    addPlane([0, 0, -9], RED).onBeforeRender = (_renderer, _scene, seenBy) => {
      if (seenBy === rear) return;
      for (let nth = 0; nth < 40; nth++) spawn([nth, -9, 9], { static: true, size: 2, color: GREEN });
      render(target, rear);
      renderer.setRenderTarget(null);
    };
    expect(colorAt(render(), 2, 13)).toEqual(GREEN);
    expect(pick(world, 2, 2)?.eid).toBe(tree);
  });

  test('and a new camera in every frame holds no more textures', () => {
    const { render, camera, gl, ahead, picked } = createGameWithRear();
    for (let frame = 0; frame < 20; frame++) render(null, camera.clone());
    const [made, freed] = [vi.spyOn(gl, 'createTexture'), vi.spyOn(gl, 'deleteTexture')];
    for (let frame = 0; frame < 20; frame++) render(null, camera.clone());
    expect(freed.mock.calls.length).toBe(made.mock.calls.length);
    expect(picked()).toBe(ahead);
  });
});
