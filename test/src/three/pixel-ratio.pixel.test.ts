import { addEntity } from 'bitecs';
import { addBillboard, addLabel, addMarker, pick } from 'bitecs-billboards';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { readBytes } from '../hosts/game-context.ts';
import { createGame } from './three-game.ts';

const CSS = 100;

/** A game whose canvas has two device pixels to a CSS pixel. */
function createSharpGame(sizedBy: string, composerRatio?: number) {
  const game = createGame();
  const { renderer, scene, camera, gl } = game;
  const canvas = renderer.domElement;
  renderer.setPixelRatio(sizedBy === 'the page' ? 1 : 2);
  renderer.setSize(CSS, CSS);
  if (sizedBy === 'the page') renderer.setSize(2 * CSS, 2 * CSS, false);
  if (sizedBy !== 'three.js, off the page') document.body.append(canvas);
  onTestFinished(() => canvas.remove());
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new OutputPass());
  if (composerRatio) composer.setPixelRatio(composerRatio);
  game.join();

  /** Draws, and returns how many CSS pixels of the canvas's middle row are red. */
  function redWidth() {
    if (composerRatio) composer.render();
    else renderer.render(scene, camera);
    const row = readBytes(gl, 2 * CSS).subarray(CSS * 2 * CSS * 4, (CSS + 1) * 2 * CSS * 4);
    return row.filter((byte, at) => at % 4 === 0 && byte > 187).length / 2;
  }

  function addRedLabel(text: string) {
    const eid = addEntity(game.world);
    addBillboard(game.world, eid, { position: [0, 0, -5] });
    addLabel(game.world, eid, { text, font: '16px sans-serif', color: '#f00', background: '#f00' });
  }
  return { ...game, redWidth, addRedLabel };
}

describe
  .runIf(inject('webgl') === 2)
  .for<[string, number?]>([
    ['three.js'],
    ['three.js, off the page'],
    ['the page'],
    ['three.js', 1],
    ['three.js', 3],
  ])('on a canvas of ratio 2, sized by %s, with a composer at %s', ([sizedBy, composerRatio]) => {
  test('a 20 px marker is 20 CSS pixels wide, and a pointer hits it there', () => {
    const game = createSharpGame(sizedBy, composerRatio);
    const eid = game.spawn([2.5, 0, -5], { size: 20, color: [1, 0, 0] });
    addMarker(game.world, eid, { inPixels: true });
    expect(game.redWidth()).toBe(20);
    expect([64, 66, 84, 86].map((x) => pick(game.world, x, 50)?.eid)).toEqual([
      undefined,
      eid,
      eid,
      undefined,
    ]);
  });

  test("a label is as wide as the page's own text", () => {
    const game = createSharpGame(sizedBy, composerRatio);
    game.addRedLabel('Gawain');
    const span = Object.assign(document.createElement('span'), { textContent: 'Gawain' });
    span.style.font = '16px sans-serif';
    document.body.append(span);
    onTestFinished(() => span.remove());
    // A label has a margin of a pixel or so on each side.
    expect(Math.abs(game.redWidth() - span.getBoundingClientRect().width)).toBeLessThan(4);
  });
});

test.runIf(inject('webgl') === 2)(
  'passes at several sizes do not draw the labels again in each frame',
  () => {
    const game = createSharpGame('three.js');
    game.addRedLabel('Gawain');
    const targets = [CSS / 2, CSS, 4 * CSS].map((side) => new THREE.WebGLRenderTarget(side, side));
    const fillText = vi.spyOn(OffscreenCanvasRenderingContext2D.prototype, 'fillText');
    onTestFinished(() => fillText.mockRestore());
    const drewText = [1, 2].map(() => {
      fillText.mockClear();
      for (const target of [...targets, null]) game.render(target);
      return fillText.mock.calls.length > 0;
    });
    expect(drewText).toEqual([true, false]);
  },
);
