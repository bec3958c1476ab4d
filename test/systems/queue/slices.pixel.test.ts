import { addMarker, Blend } from 'bitecs-billboards';
import * as THREE from 'three';
import { describe, expect, inject, test } from 'vitest';
import { colorAt } from '../../src/hosts/game-context.ts';
import { createGame } from '../../src/three/three-game.ts';
import { createRandom } from '../../support/random.ts';
import { BLUE, expectColor, GREEN, RED, shareThatDiffers } from '../../support/stage.ts';

const GLASS = { transparent: true, opacity: 0.5 };

describe.runIf(inject('webgl') === 2)("among three.js's transparent meshes", () => {
  test.for([false, true])(
    'smoke behind glass and smoke before it are both right (Static: %s)',
    (isStatic) => {
      const game = createGame();
      const { statistics } = game.join();
      // Its centre is farther from the eye than either billboard.
      game.addPlane([6, 0, -4], BLUE, GLASS, 30);
      game.spawn([-2, 0, -5], { color: RED, static: isStatic });
      game.spawn([2, 0, -3], { color: GREEN, static: isStatic });
      const bytes = game.render();
      expectColor(colorAt(bytes, 4, 8), [0.5, 0, 0.5]);
      expectColor(colorAt(bytes, 13, 8), GREEN);
      expect(statistics.draws).toBe(2);
    },
  );

  test.for([false, true])(
    'a shuffle looks as it does with Sprites (reversed depth: %s)',
    (reversedDepthBuffer) => {
      const [ours, theirs] = [true, false].map((asBillboards) => {
        const game = createGame({ reversedDepthBuffer });
        const random = createRandom(3);
        game.join();
        for (let nth = 0; nth < 24; nth++) {
          const [z, color] = [-random(2, 9), [RED, GREEN, BLUE][nth % 3]];
          if (nth % 4 === 0) game.addPlane([random(-1, 1), random(-1, 1), z], color, GLASS);
          else if (asBillboards) game.spawn([0, 0, z], { color, opacity: 0.3, size: 30 });
          else {
            const sprite = new THREE.Sprite(
              new THREE.SpriteMaterial({ color: new THREE.Color(...color), opacity: 0.3 }),
            );
            sprite.scale.setScalar(30);
            game.scene.add(sprite.translateZ(z));
          }
        }
        game.render();
        return game.render();
      });
      expect(shareThatDiffers(ours, theirs, 3)).toBe(0);
    },
  );

  test('the order is cut only where such a mesh lies', () => {
    const game = createGame();
    const { statistics } = game.join();
    for (const z of [-4, -5, -6, -7]) game.spawn([0, 0, z]);
    for (const z of [-2, -9]) game.addPlane([0, 0, z], BLUE, GLASS);
    game.addPlane([50, 0, -5.5], BLUE, GLASS);
    game.addPlane([0, 0, -5.5], BLUE, GLASS).visible = false;
    game.addPlane([0, 0, -5.5], BLUE);
    game.render();
    expect(statistics.draws).toBe(1);
    for (const z of [-5.4, -5.6]) game.addPlane([0, 0, z], BLUE, GLASS);
    game.render();
    expect(statistics.draws).toBe(2);
  });

  test('`blended.renderOrder` puts them all on one side, and a marker on top stays there', () => {
    const game = createGame();
    const { blended } = game.join();
    game.addPlane([0, 0, -4], BLUE, { ...GLASS, depthWrite: false }, 30);
    game.spawn([-2, 0, -5], { color: RED });
    game.spawn([2, 0, -3], { color: RED, size: 2 });
    addMarker(game.world, game.spawn([0, 7, -9], { color: GREEN, blend: Blend.Alpha }), { onTop: true });
    expectColor(colorAt(game.render(), 8, 14), GREEN);
    for (const [order, color] of [
      [1, RED],
      [-1, [0.5, 0, 0.5]],
    ] as const) {
      blended.renderOrder = order;
      const bytes = game.render();
      for (const x of [4, 13]) expectColor(colorAt(bytes, x, 8), [...color]);
    }
  });
});
