import { addEntity } from 'bitecs';
import { setCamera } from 'bitecs-billboards';
import {
  addImpostor,
  addSpecies,
  type Bake,
  type BakeOptions,
  bakeModel,
  type ImpostorOptions,
  type Model,
  type SpeciesOptions,
  setSunlight,
} from 'bitecs-billboards/impostors';
import { expect } from 'vitest';
import { box, lathe } from '../impostor-quality/shapes.ts';
import { createStage } from './stage.ts';

/** A white trunk, 10 high, with a red branch on its +x. */
export const BRANCHED: Model = {
  meshes: [
    lathe(
      [
        [0, 0],
        [1, 0],
        [1, 10],
        [0, 10],
      ],
      16,
      [1, 1, 1],
    ),
    box([1, 6, -0.5], [4, 7.5, 0.5], [1, 0, 0]),
  ],
};

export const CUBE: Model = { meshes: [box([-1, -1, -1], [1, 1, 1], [0.5, 0.5, 0.5])] };

export const KINDS = ['baked', 'dynamic', 'mesh'] as const;
export type Kind = (typeof KINDS)[number];

const bakes = new Map<Model, Bake>();

/** A stage for impostors, lit evenly so that colours show as they are. */
export function createGrove(options: Parameters<typeof createStage>[0] = {}) {
  const stage = createStage({ pixels: 64, ...options });
  const { world } = stage;
  setSunlight(world, { color: [0, 0, 0], ambient: [1, 1, 1] });

  /** Small, and made once per model. */
  async function bake(model: Model, layout?: BakeOptions) {
    if (layout) return bakeModel(stage.regl, model, layout);
    if (!bakes.has(model)) bakes.set(model, await bakeModel(stage.regl, model, { size: 512 }));
    return bakes.get(model)!;
  }

  async function species(kind: Kind, model = BRANCHED, more: SpeciesOptions & { key?: string } = {}) {
    const drawn =
      kind === 'baked' ? { bake: await bake(model) } : { model, meshPixels: kind === 'mesh' ? 0 : Infinity };
    return addSpecies(world, { key: kind, ...drawn, ...more });
  }

  function plant(impostor: ImpostorOptions) {
    const eid = addEntity(world);
    addImpostor(world, eid, impostor);
    return eid;
  }

  const aim = (camera: Parameters<typeof setCamera>[2]) => setCamera(world, stage.camera, camera);
  return { ...stage, bake, species, plant, aim };
}

/** Where the letters that match lie, in pixel edges from the top left, and how many there are. */
export function extentOf(rows: string[], letters = /[^.]/) {
  const places = rows.flatMap((row, y) =>
    row.split('').flatMap((letter, x) => (letters.test(letter) ? [[x, y]] : [])),
  );
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  return {
    left: Math.min(...xs),
    right: Math.max(...xs) + 1,
    top: Math.min(...ys),
    bottom: Math.max(...ys) + 1,
    count: places.length,
  };
}

export const expectWithin = (actual: number, expected: number, tolerance: number) =>
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThanOrEqual(tolerance);

export const meanOf = (bytes: Uint8Array, channel: number) =>
  bytes.reduce((sum, byte, at) => sum + (at % 4 === channel ? byte : 0), 0) / (bytes.length / 4) / 255;
