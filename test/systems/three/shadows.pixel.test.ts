import { addEntity } from 'bitecs';
import { addMaterial, Blend, Facing, setWind } from 'bitecs-billboards';
import { addImpostor, addSpecies, bakeModel } from 'bitecs-billboards/impostors';
import { modelFromThree } from 'bitecs-billboards/three';
import * as THREE from 'three';
import { SunLight } from 'three/addons/lights/SunLight.js';
import { describe, expect, inject, test } from 'vitest';
import { colorAt } from '../../src/hosts/game-context.ts';
import { createGame } from '../../src/three/three-game.ts';
import { meanOf } from '../../support/flat-stage.ts';
import { KINDS } from '../../support/grove.ts';
import { shareThatDiffers } from '../../support/stage.ts';
import { createTwins, expectAlike, placed, SIDE } from './twins.ts';

const LIGHTS = {
  directional: () => new THREE.DirectionalLight(0xffffff, 2),
  spot: () => new THREE.SpotLight(0xffffff, 100),
  point: () => new THREE.PointLight(0xffffff, 100),
  sun: () => new SunLight(0xffffff, 2),
};

function addLight(
  { scene, renderer }: ReturnType<typeof createGame>,
  kind: keyof typeof LIGHTS,
  position: number[],
) {
  renderer.shadowMap.enabled = true;
  const light = Object.assign(placed(LIGHTS[kind](), position), { castShadow: true });
  scene.add(light, new THREE.AmbientLight(0xffffff, 0.3));
  return light;
}

function addWall({ scene }: ReturnType<typeof createGame>, z: number) {
  const wall = placed(new THREE.Mesh(new THREE.PlaneGeometry(40, 40), new THREE.MeshLambertMaterial()), [
    0,
    0,
    z,
  ]);
  scene.add(Object.assign(wall, { receiveShadow: true }));
  return wall;
}

/** Seen from above, with the sun low in the +x. The camera sees only the ground where shadows fall. */
function createField() {
  const game = createGame({}, SIDE);
  const billboards = game.join();
  addWall(game, 0).rotateX(-Math.PI / 2);
  addLight(game, 'directional', [6, 3, 0]);
  const above = new THREE.OrthographicCamera(-7.5, -1.5, 3, -3, 0.1, 20).translateY(9).rotateX(-Math.PI / 2);
  return { ...game, billboards, ground: () => game.render(null, above) };
}

describe.runIf(inject('webgl') === 2)("three.js's shadows", () => {
  const cases = [
    ...Object.keys(LIGHTS).map((kind) => [kind, {}]),
    ['point', { logarithmicDepthBuffer: true }],
    ['directional', { reversedDepthBuffer: true }],
  ] as [keyof typeof LIGHTS, THREE.WebGLRendererParameters][];

  test.for(cases)(
    'fall on a billboard and from it as with a Mesh, under a %s light %o',
    ([kind, renderer]) => {
      const receiver = createTwins({ lit: true, receiveShadow: true, renderer });
      addLight(receiver, kind, [0, 1, 4]);
      const lit = expectAlike(receiver.render());
      const beam = new THREE.Mesh(
        new THREE.BoxGeometry(9, 1, 0.1),
        new THREE.MeshBasicMaterial({ colorWrite: false, depthWrite: false }),
      );
      receiver.scene.add(Object.assign(placed(beam, [0, 1, -2]), { castShadow: true }));
      // three.js's filter turns by a noise that is not mirrored, so a few pixels of a penumbra differ.
      expect(expectAlike(receiver.render(), 16)).not.toBe(lit);

      const caster = createTwins({ castShadow: true, renderer });
      addWall(caster, -7);
      const light = addLight(caster, kind, [0, 2, 4]);
      const shaded = caster.render();
      expectAlike(shaded, 16);
      light.castShadow = false;
      expect(shareThatDiffers(shaded, caster.render(), 20)).toBeGreaterThan(0.01);
    },
  );

  test.for([false, true])(
    'a caster out of view turns to the light, blended or not, and sways (Static: %s)',
    (isStatic) => {
      const { spawn, world, ground } = createField();
      const bare = ground();
      const eid = spawn([0, 1.5, 0], {
        size: [2, 3],
        facing: Facing.AxisY,
        blend: Blend.Alpha,
        static: isStatic,
      });
      expect(shareThatDiffers(ground(), bare)).toBe(0);
      addMaterial(world, eid, { castShadow: true, sway: 1 });
      const still = ground();
      // It is 2 wide, and reaches 4.5 into a view of 6 by 6.
      expect(shareThatDiffers(still, bare, 40)).toBeCloseTo(0.25, 1);
      setWind(world, { direction: [0, 0, 1], strength: 0.8, time: 0 });
      expect(shareThatDiffers(ground(), still, 40)).toBeGreaterThan(0.05);
    },
  );

  test.for(KINDS)("a %s impostor's shadow is its model's", async (kind) => {
    const { world, scene, ground, billboards } = createField();
    const bare = ground();
    const cone = new THREE.Mesh(
      new THREE.ConeGeometry(1.2, 3, 24).translate(0, 1.5, 0),
      new THREE.MeshLambertMaterial(),
    );
    scene.add(Object.assign(cone, { castShadow: true }));
    const theirs = ground();
    cone.removeFromParent();

    const model = modelFromThree(cone);
    const bake =
      kind === 'baked' ? await bakeModel(billboards.regl, model, { grid: 6, size: 256 }) : undefined;
    const species = addSpecies(world, {
      key: 'cone',
      model,
      bake,
      meshPixels: kind === 'mesh' ? 0 : Infinity,
    });
    const eid = addEntity(world);
    addImpostor(world, eid, { species });
    addMaterial(world, eid, { castShadow: true });
    expect(shareThatDiffers(theirs, bare, 40)).toBeGreaterThan(0.1);
    expect(shareThatDiffers(ground(), theirs, 60)).toBeLessThan(0.02);
  });

  test.for(Object.keys(LIGHTS) as (keyof typeof LIGHTS)[])(
    'a caster never shades itself under a %s light',
    (kind) => {
      const game = createGame({}, SIDE);
      game.join();
      const light = addLight(game, kind, [0, 0, 0]);
      placed(game.camera, [0, 0, 3]);
      for (const [nth, facing] of [Facing.AxisY, Facing.Point, Facing.None].entries()) {
        const eid = game.spawn([0, nth * 2 - 2, 0], { size: [4, 1], facing, blend: Blend.Cutout });
        addMaterial(game.world, eid, { lit: true, castShadow: true, receiveShadow: true });
      }
      for (const position of [
        [6, 0, 4],
        [-5, 0, 6],
      ]) {
        placed(light, position);
        const [shadowed, plain] = [1, 0].map((intensity) => {
          light.shadow.intensity = intensity;
          return game.render();
        });
        expect(colorAt(plain, 16, 16, SIDE)[0]).toBeGreaterThan(0.4);
        expect(meanOf(shadowed)).toBeCloseTo(meanOf(plain), 3);
      }
    },
  );
});
