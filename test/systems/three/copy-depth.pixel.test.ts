import { addImage, addSoftness, Blend } from 'bitecs-billboards';
import * as THREE from 'three';
import { BokehPass } from 'three/addons/postprocessing/BokehPass.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { describe, expect, inject, test, vi } from 'vitest';
import { colorAt, readBytes, SIZE } from '../../src/hosts/game-context.ts';
import { createGame } from '../../src/three/three-game.ts';
import { BLACK, expectColor, shareThatDiffers } from '../../support/stage.ts';

const FLOAT_DEPTH = () => new THREE.DepthTexture(SIZE, SIZE, THREE.FloatType);

describe.runIf(inject('webgl') === 2)('under an EffectComposer', () => {
  test.for<[string, THREE.WebGLRendererParameters, (() => THREE.RenderTargetOptions)?]>([
    ['its own targets', {}],
    ['multisampling and a stencil', {}, () => ({ samples: 4, stencilBuffer: true })],
    ['logarithmic depth', { logarithmicDepthBuffer: true }],
    ['reversed float depth', { reversedDepthBuffer: true }, () => ({ depthTexture: FLOAT_DEPTH() })],
  ])('`softParticles` fades smoke with one render of the scene, with %s', ([, parameters, targetOptions]) => {
    const game = createGame(parameters);
    game.join({ softParticles: true });
    const wall = game.addPlane([-10, 0, -4], BLACK, {}, 20);
    addSoftness(game.world, game.spawn([0, 0, -3], { size: 9 }), { distance: 4 });
    const target = targetOptions && new THREE.WebGLRenderTarget(SIZE, SIZE, targetOptions());
    const composer = new EffectComposer(game.renderer, target);
    composer.addPass(new RenderPass(game.scene, game.camera));
    composer.addPass(new OutputPass());
    const renders = vi.spyOn(game.scene, 'onBeforeRender');

    // A quarter and a half of the light, in sRGB.
    for (const [z, gray] of [
      [-4, 0.537],
      [-5, 0.735],
    ]) {
      wall.position.z = z;
      composer.render();
      const bytes = readBytes(game.gl);
      expectColor(colorAt(bytes, 4, 8), [gray, gray, gray]);
      expectColor(colorAt(bytes, 12, 8), [1, 1, 1]);
    }
    expect(renders).toHaveBeenCalledTimes(2);
  });

  test('a BokehPass leaves a cutout sharp where it is in focus, and blurs it elsewhere', () => {
    const game = createGame();
    game.join();
    const data = Uint8Array.from({ length: 64 }, (_, at) => (at % 4 === 3 || (at >> 2) % 2 ? 255 : 0));
    const frame = addImage(game.world, { width: 4, height: 4, data }, { filter: 'nearest' });
    game.spawn([0, 0, -4], { size: 8, frame, blend: Blend.Cutout });
    const sharp = game.render();
    const blurredShares = [4, 15].map((focus) => {
      const composer = new EffectComposer(game.renderer);
      composer.addPass(new RenderPass(game.scene, game.camera));
      composer.addPass(new BokehPass(game.scene, game.camera, { focus, aperture: 0.05, maxblur: 0.4 }));
      composer.addPass(new OutputPass());
      composer.render();
      return shareThatDiffers(readBytes(game.gl), sharp, 40);
    });
    expect(blurredShares[0]).toBe(0);
    expect(blurredShares[1]).toBeGreaterThan(0.4);
  });
});
