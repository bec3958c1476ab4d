import type { World } from 'bitecs';
import {
  addDeclutter,
  addLabel,
  addLight,
  addMaterial,
  addShader,
  createShadowSystem,
  removeBillboards,
  setWind,
} from 'bitecs-billboards';
import { addImpostors, addSpecies, bakeModel } from 'bitecs-billboards/impostors';
import { joinThree } from 'bitecs-billboards/three';
import * as THREE from 'three';
import { solidTree } from '../../impostor-quality/models.ts';
import type { Enter } from '../race.ts';
import type { Scene } from '../scenes/scene.ts';
import { createGame } from './billboards.ts';
import { createSunnyStage } from './sunny-stage.ts';

type Game = ReturnType<typeof createGame> & { scene: Scene; root?: THREE.Scene };

const SHADOWED = { lit: true, sway: 1, castShadow: true, receiveShadow: true };
const LIGHTS = 8;

const everyNth = (ids: Uint32Array, step: number) => ids.filter((_, index) => index % step === 0);

async function plantImpostors({ world, regl, ids, scene }: Game, baked: boolean, withModel: boolean) {
  const model = solidTree();
  const species = addSpecies(world, {
    key: 'tree',
    bake: baked ? await bakeModel(regl, model) : undefined,
    model: withModel ? model : undefined,
    meshPixels: withModel ? 48 : undefined,
  });
  removeBillboards(world, ids);
  return addImpostors(world, scene.count, { species, positions: scene.positions, static: scene.static });
}

/** Each stands at one of the billboards. */
function scatter({ root, scene }: Game, count: number, create: () => THREE.Object3D) {
  for (let nth = 0; nth < count; nth++) {
    const object = create();
    object.position.fromArray(scene.positions, nth * 3);
    root!.add(object);
    object.updateMatrixWorld();
  }
}

const LOOKS = {
  plain() {},
  'lit, in the wind': ({ world, ids }) => addMaterial(world, ids, { lit: true, sway: 1 }),
  outlines: ({ world, ids }) => addMaterial(world, ids, { outline: { color: [1, 1, 0], pixels: 2 } }),
  'a shader on a hundredth'({ world, ids }) {
    const fragment = 'void shade(inout Surface surface) { surface.emissive += surface.params.xyz; }';
    addMaterial(world, everyNth(ids, 100), { shader: addShader(world, { key: 'glow', fragment }) });
  },
  shadows: ({ world, ids }) => addMaterial(world, ids, SHADOWED),
  'point lights'(game) {
    addMaterial(game.world, game.ids, { lit: true });
    if (game.root) scatter(game, LIGHTS, () => new THREE.PointLight(0xffffff, 10, 20));
    else addLight(game.world, game.ids.subarray(0, LIGHTS), { range: 20 });
  },
  "a point light's shadows"(game) {
    addMaterial(game.world, game.ids, SHADOWED);
    scatter(game, 1, () => Object.assign(new THREE.PointLight(0xffffff, 10, 40), { castShadow: true }));
  },
  'among 200 glass meshes'(game) {
    const [geometry, glass] = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ transparent: true })];
    scatter(game, 200, () => new THREE.Mesh(geometry, glass));
  },
  'decluttered labels on a tenth'({ world, ids }) {
    for (const eid of everyNth(ids, 10)) addLabel(world, eid, { text: `Unit ${eid % 1000}` });
    addDeclutter(world, everyNth(ids, 10));
  },
  'baked impostors': (game) => plantImpostors(game, true, false),
  'baked impostors with shadows': async (game) =>
    addMaterial(game.world, await plantImpostors(game, true, false), SHADOWED),
  'baked impostors and near meshes': (game) => plantImpostors(game, true, true),
  'dynamic impostors': (game) => plantImpostors(game, false, true),
} satisfies Record<string, (game: Game) => unknown>;

export type LookName = keyof typeof LOOKS;
export type BackEnd = 'regl' | 'three.js';

/** A scene under a sun, with one look on its billboards. */
export const litGame =
  (look: LookName, backEnd: BackEnd): Enter =>
  async (canvas, scene) => {
    const stage = backEnd === 'three.js' ? createSunnyStage(canvas, scene) : undefined;
    const join =
      stage &&
      ((world: World) => ({
        regl: joinThree(world, { renderer: stage.renderer, scene: stage.root }).regl,
        render: stage.render,
      }));
    const game = createGame(canvas, scene, { join });
    const { world, regl, tick, draw } = game;
    await LOOKS[look]({ ...game, scene, root: stage?.root });
    const ShadowSystem =
      !stage && look.endsWith('shadows')
        ? createShadowSystem(world, regl, { size: 2048, distance: 200 })
        : undefined;
    let time = 0;
    return () => {
      setWind(world, { strength: 0.2, time: (time += 1 / 60) });
      tick();
      ShadowSystem?.(world);
      draw();
    };
  };
