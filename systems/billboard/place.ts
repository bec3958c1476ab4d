import type { World } from 'bitecs';
import { type FrameTable, getFrameTable } from '../../components/frames.ts';
import { getRoster } from '../../components/roster.ts';
import { getResource, getStores, type Stores } from '../../components/world-state.ts';
import { type Cull, createCulling, cullByLayers, cullShaped } from './cull.ts';
import { createDescriber, type Describe } from './describe.ts';
import { type Features, getFeatures } from './features.ts';
import { createMatrixWriter, SHAPE, TURN, type Turnable, type WriteMatrices } from './matrices.ts';
import { dropHidden, HIDDEN, type Quads, reserveQuads } from './quads.ts';
import type { View } from './view.ts';

/** What placing a billboard needs from its world. */
export interface Scene {
  stores: Stores;
  frames: FrameTable;
  features: Features;
  traits: Uint16Array;
  billboards: Turnable;
  // The steps close over the stores, which lets the JavaScript compiler treat the columns as constants.
  cull: Cull;
  cullSideways: Cull;
  describe: Describe;
  writeMatrices: WriteMatrices;
}

/** Few enough that their records stay in the processor's cache from one step to the next. */
export const CHUNK = 512;

function createScene(world: World): Scene {
  const stores = getStores(world);
  const frames = getFrameTable(world);
  const { x, y, z } = stores.Transform;
  const { facing, axisX, axisY, axisZ } = stores.Billboard;
  return {
    stores,
    frames,
    features: getFeatures(world),
    traits: getRoster(world).traits,
    billboards: { x, y, z, facing, axisX, axisY, axisZ, sortBias: stores.BlendMode.sortBias },
    ...createCulling(stores),
    describe: createDescriber(stores, frames),
    writeMatrices: createMatrixWriter(stores),
  };
}

export const getScene = (world: World): Scene => getResource(world, createScene);

/** Appends a finished quad for each candidate that the view can see. `adjusted` says whether they have features. */
export function placeVisible(
  quads: Quads,
  candidates: Int32Array,
  count: number,
  scene: Scene,
  view: View,
  adjusted: boolean,
): void {
  let mostlyInView = false;
  for (let start = 0; start < count; start += CHUNK) {
    const end = Math.min(start + CHUNK, count);
    const first = quads.count;
    reserveQuads(quads, first + end - start);
    const roams =
      adjusted && (traitsAmong(candidates, start, end, scene.traits) & scene.features.roamingTraits) !== 0;
    if (roams) cullByLayers(quads, candidates, start, end, scene.stores, view);
    else if (mostlyInView) scene.cull(quads, candidates, start, end, view);
    else sieveAndCull(quads, candidates, start, end, scene, view);
    mostlyInView = quads.count - first > 0.8 * CHUNK;

    scene.describe(quads, first);
    scene.writeMatrices(quads, first, adjusted ? TURN : TURN | SHAPE, scene.billboards, view);
    if (adjusted) {
      adjust(quads, first, scene, view);
      shape(quads, first, scene, view);
    }
    if (roams) cullShaped(quads, first, view, scene.traits, scene.features.roundTraits);
    dropHidden(quads, first);
  }
}

function sieveAndCull(
  quads: Quads,
  candidates: Int32Array,
  start: number,
  end: number,
  scene: Scene,
  view: View,
): void {
  const first = quads.count;
  scene.cullSideways(quads, candidates, start, end, view);
  const sieved = quads.count;
  quads.count = first;
  scene.cull(quads, quads.ids, first, sieved, view);
}

export function turn(quads: Quads, first: number, scene: Scene, view: View): void {
  scene.describe(quads, first);
  scene.writeMatrices(quads, first, TURN, scene.billboards, view);
}

export function shape(quads: Quads, first: number, scene: Scene, view: View): void {
  scene.writeMatrices(quads, first, SHAPE, scene.billboards, view);
}

function traitsAmong(ids: Int32Array, first: number, end: number, traits: Uint16Array): number {
  let present = 0;
  for (let index = first; index < end; index++) present |= traits[ids[index]];
  return present;
}

/** Lets each feature edit the quads of the entities that have it. With no view, only the steady ones do. */
export function adjust(quads: Quads, first: number, { features, traits }: Scene, view?: View): void {
  const { ids, groups, count } = quads;
  const present = traitsAmong(ids, first, count, traits);
  for (const { feature, trait } of features.list) {
    if (!(present & trait) || !(view || feature.steadyBeyond)) continue;
    const adjustQuad = feature.adjuster(quads, view);
    for (let index = first; index < count; index++) {
      if (traits[ids[index]] & trait && groups[index] !== HIDDEN) adjustQuad(index, ids[index]);
    }
  }
}
