import type { World } from 'bitecs';
import { type FrameTable, getFrameTable } from '../../components/frames.ts';
import { getRoster } from '../../components/roster.ts';
import { getResource, getStores, type Stores } from '../../components/world-state.ts';
import { type Culling, createCulling } from './cull.ts';
import { createDescriber } from './describe.ts';
import { type Features, getFeatures } from './features.ts';
import { createFocus, type Focus, focusOn } from './focus.ts';
import { createMatrixWriter, SHAPE, TURN, type WriteMatrices } from './matrices.ts';
import { appendChunk, CHUNK, createQuads, type Quads } from './quads.ts';
import type { View } from './view.ts';

/** What placing a billboard needs from its world. */
export interface Scene extends Culling {
  stores: Stores;
  frames: FrameTable;
  features: Features;
  traits: Uint16Array;
  /** The quads that are being made. Whoever fills it leaves it empty again. */
  chunk: Quads;
  focus: Focus;
  writeMatrices: WriteMatrices;
}

function createScene(world: World): Scene {
  const stores = getStores(world);
  const frames = getFrameTable(world);
  const chunk = createQuads(CHUNK);
  const focus = createFocus();
  return {
    stores,
    frames,
    features: getFeatures(world),
    traits: getRoster(world).traits,
    chunk,
    focus,
    ...createCulling(stores, chunk, focus),
    writeMatrices: createMatrixWriter(stores, chunk, focus, createDescriber(stores, frames, chunk)),
  };
}

export const getScene = (world: World): Scene => getResource(world, createScene);

/** Appends a finished quad for each candidate that the view can see. `adjusted` says whether they have features. */
export function placeVisible(
  quads: Quads,
  candidates: Int32Array,
  scene: Scene,
  view: View,
  adjusted: boolean,
): void {
  const { chunk, features } = scene;
  focusOn(scene.focus, view);
  const count = candidates.length;
  let mostlyInView = false;
  for (let next = 0; next < count; ) {
    const first = next;
    let roams = false;
    // Culling goes on until the chunk is nearly full, since the later steps have a cost per chunk.
    while (next < count && chunk.count < 0.75 * CHUNK) {
      const end = Math.min(next + CHUNK - chunk.count, count);
      roams ||= adjusted && !!features.all?.anyRoams(candidates, next, end);
      if (roams) scene.cullByLayers(candidates, next, end, view.layers);
      else if (mostlyInView) scene.cull(candidates, next, end, view.layers);
      else scene.cullSideways(candidates, next, end);
      next = end;
    }
    // What passed the rough sieve gets the exact test, in place.
    if (!mostlyInView) {
      const sieved = chunk.count;
      chunk.count = 0;
      (roams ? scene.cullByLayers : scene.cull)(chunk.ids, 0, sieved, view.layers);
    }
    mostlyInView = chunk.count > 0.8 * (next - first);

    scene.writeMatrices(adjusted ? TURN : TURN | SHAPE);
    if (adjusted) adjustAndShape(scene, view);
    if (roams) features.all?.cullShaped(chunk, view);
    appendChunk(quads, chunk);
  }
}

/** Finishes the chunk's quads after TURN. */
export function adjustAndShape(scene: Scene, view: View): void {
  scene.features.all?.adjust(scene.chunk, view);
  scene.writeMatrices(SHAPE);
}
