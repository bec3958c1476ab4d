import { addEntity } from 'bitecs';
import { getStores, setSunlight } from 'bitecs-billboards';
import { addImpostor, addSpecies, bakeModel } from 'bitecs-billboards/impostors';
import { modelFromThree } from 'bitecs-billboards/three';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, inject, test } from 'vitest';
import { colorAt } from '../../src/hosts/game-context.ts';
import { createGame } from '../../src/three/three-game.ts';
import { CUBE, KINDS } from '../../support/grove.ts';
import { createRandom } from '../../support/random.ts';
import { expectColor, shareThatDiffers } from '../../support/stage.ts';
import { placed } from './twins.ts';

const PIXELS = 64;

/** A trunk, and a crown of leaves that each face their own way and are two or three pixels wide. */
function createTree(count: number, size: number) {
  const random = createRandom(5);
  const tree = new THREE.Group();
  const leaf = new THREE.MeshLambertMaterial({ color: 0x66aa44, side: THREE.DoubleSide });
  const shapes = Array.from({ length: count }, () => {
    const { x, y, z } = new THREE.Vector3(random(-1, 1), random(-1, 1), random(-1, 1)).setLength(
      random(0.6, 1.3),
    );
    return new THREE.PlaneGeometry(size, size)
      .rotateX(random(0, 7))
      .rotateY(random(0, 7))
      .translate(x, y + 0.5, z);
  });
  const leaves = new THREE.Mesh(mergeGeometries(shapes), leaf);
  const bark = new THREE.MeshLambertMaterial({ color: 0xaa7755 });
  return tree.add(
    leaves,
    new THREE.Mesh(new THREE.CylinderGeometry(0.3, 0.7, 2.4, 12), bark).translateY(-0.7),
  );
}

/** Of the pixels that something covers. */
function meanColorOf(bytes: Uint8Array) {
  const sums = [0, 0, 0, 0];
  bytes.forEach((byte, at) => (sums[at % 4] += byte));
  return sums.slice(0, 3).map((sum) => sum / sums[3]);
}

describe.runIf(inject('webgl') === 2)('in a three.js scene', () => {
  test.for(KINDS.flatMap((kind) => [[kind, 600, 0.2] as const, [kind, 1500, 0.16] as const]))(
    "a %s impostor has its model's mean colour, from any side and under any sun (%i leaves)",
    async ([kind, count, size]) => {
      const game = createGame({ alpha: true }, PIXELS);
      const { regl } = game.join();
      const tree = createTree(count, size);
      const model = modelFromThree(tree);
      const bake = kind === 'baked' ? await bakeModel(regl, model, { size: 512 }) : undefined;
      const species = addSpecies(game.world, {
        key: 'tree',
        model,
        bake,
        meshPixels: kind === 'mesh' ? 0 : Infinity,
      });
      const eid = addEntity(game.world);
      addImpostor(game.world, eid, { species });
      const sun = new THREE.DirectionalLight(0xfff0dd, 2.5);
      game.scene.add(tree, sun, new THREE.HemisphereLight(0xbbddff, 0x554433, 1));
      const camera = new THREE.PerspectiveCamera(20, 1, 1, 50);

      const errors = [
        [0, 1, 12],
        [9, 4, -7],
        [-6, 10, 2],
      ].flatMap((eye) =>
        [
          [0, 1, 0.1],
          [1, 0.5, 1],
          [-1, 0.3, -1],
          [1, 0.2, -1],
        ].flatMap((toSun) => {
          placed(camera, eye).lookAt(0, 0, 0);
          placed(sun, toSun);
          const [theirs, ours] = [true, false].map((asMesh) => {
            tree.visible = asMesh;
            getStores(game.world).Billboard.layers[eid] = +!asMesh;
            return meanColorOf(game.render(null, camera));
          });
          return ours.map((part, channel) => part / theirs[channel] - 1);
        }),
      );
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.05);
    },
  );

  test.for([{}, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }])(
    "a wall, and a pass of depth, meet an impostor at its model's surface (%o)",
    (parameters) => {
      const game = createGame(parameters, PIXELS);
      game.join();
      const ball = placed(
        new THREE.Mesh(new THREE.IcosahedronGeometry(2, 4), new THREE.MeshLambertMaterial()),
        [0, 0, 0],
      );
      const species = addSpecies(game.world, {
        key: 'ball',
        model: modelFromThree(ball),
        meshPixels: Infinity,
      });
      const eid = addEntity(game.world);
      addImpostor(game.world, eid, { species, position: [0, 0, -4] });
      game.scene.add(ball.translateZ(-4), new THREE.AmbientLight(0xffffff, 2));
      game.addPlane([0, 0, -2.7], [0, 0, 1], {}, 20);
      for (const override of [null, new THREE.MeshDepthMaterial()]) {
        game.scene.overrideMaterial = override;
        const [theirs, ours] = [true, false].map((asMesh) => {
          ball.visible = asMesh;
          getStores(game.world).Billboard.layers[eid] = +!asMesh;
          return game.render();
        });
        expect(colorAt(theirs, 32, 32, PIXELS)).not.toEqual(colorAt(theirs, 2, 2, PIXELS));
        expect(shareThatDiffers(ours, theirs, 8)).toBeLessThan(0.02);
      }
    },
  );

  test("an impostor takes the world's sunlight until the scene has a light, even one that is off", () => {
    const game = createGame();
    game.join();
    setSunlight(game.world, { color: [0, 0, 0], ambient: [1, 0.5, 0] });
    const species = addSpecies(game.world, { key: 'cube', model: CUBE });
    addImpostor(game.world, addEntity(game.world), { species, position: [0, 0, -4] });
    expectColor(colorAt(game.render(), 8, 8), [0.5, 0.25, 0]);
    const light = new THREE.AmbientLight(0x0000ff, Math.PI);
    game.scene.add(light);
    expectColor(colorAt(game.render(), 8, 8), [0, 0, 0.5]);
    light.visible = false;
    expectColor(colorAt(game.render(), 8, 8), [0, 0, 0]);
  });
});
