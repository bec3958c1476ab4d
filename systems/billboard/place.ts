import type { World } from 'bitecs';
import { type FrameTable, getFrameTable } from '../../components/frames.ts';
import { getRoster } from '../../components/roster.ts';
import { getResource, getStores, type Stores } from '../../components/world-state.ts';
import { cull, cullByLayers, cullShaped } from './cull.ts';
import { describe } from './describe.ts';
import { type Features, getFeatures } from './features.ts';
import { orient } from './orient.ts';
import { dropHidden, HIDDEN, type Quads, reserveQuads } from './quads.ts';
import { shape } from './shape.ts';
import type { View } from './view.ts';

/** What placing a billboard reads from its world. */
export interface Scene {
  stores: Stores;
  frames: FrameTable;
  features: Features;
  traits: Uint16Array;
}

/** Few enough that their records stay in the processor's cache from one step to the next. */
export const CHUNK = 512;

function createScene(world: World): Scene {
  const { traits } = getRoster(world);
  return { stores: getStores(world), frames: getFrameTable(world), features: getFeatures(world), traits };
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
  for (let start = 0; start < count; start += CHUNK) {
    const end = Math.min(start + CHUNK, count);
    const first = quads.count;
    reserveQuads(quads, first + end - start);
    (adjusted ? cullByLayers : cull)(quads, candidates, start, end, scene.stores, view);
    turnToView(quads, first, scene, view);
    if (adjusted) adjust(quads, first, scene, view);
    shape(quads, first, scene.stores);
    if (adjusted) cullShaped(quads, first, view);
    dropHidden(quads, first);
  }
}

export function turnToView(quads: Quads, first: number, { stores, frames }: Scene, view: View): void {
  describe(quads, first, stores, frames.addresses.cells, view);
  orient(quads, first, stores, view);
}

/** Lets each feature edit the quads of the entities that have it. With no view, only the steady ones do. */
export function adjust(quads: Quads, first: number, { features, traits }: Scene, view?: View): void {
  const { ids, groups, count } = quads;
  let present = 0;
  for (let index = first; index < count; index++) present |= traits[ids[index]];
  for (const { feature, trait } of features.list) {
    if (!(present & trait) || !(view || feature.steadyBeyond)) continue;
    const adjustQuad = feature.adjuster(quads, view);
    for (let index = first; index < count; index++) {
      if (traits[ids[index]] & trait && groups[index] !== HIDDEN) adjustQuad(index, ids[index]);
    }
  }
}
