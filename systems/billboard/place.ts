import type { World } from 'bitecs';
import { getEntityFlags } from '../../components/ecs/entity-flags.ts';
import { getResource } from '../../components/ecs/world-state.ts';
import { type FrameTable, getFrameTable } from '../../components/resources/frames.ts';
import { getStores, type Stores } from '../../components/stores.ts';
import { appendChunk, CHUNK, createQuads, type Quads } from '../view/quads.ts';
import type { View } from '../view/view.ts';
import { type ActiveView, activateView, createActiveView } from './active-view.ts';
import { createDescriber } from './appearance.ts';
import { type Culling, createCulling } from './cull.ts';
import { type Features, getFeatures } from './features.ts';
import { createMatrixWriter, SHAPE, TURN, type WriteMatrices } from './matrices.ts';

/** What placing a billboard needs from its world. */
export interface TickContext extends Culling {
  stores: Stores;
  frames: FrameTable;
  features: Features;
  flags: Uint32Array;
  /** The quads that are being made. Whoever fills it leaves it empty again. */
  chunk: Quads;
  activeView: ActiveView;
  writeMatrices: WriteMatrices;
}

function createTickContext(world: World): TickContext {
  const stores = getStores(world);
  const frames = getFrameTable(world);
  const chunk = createQuads(CHUNK);
  const activeView = createActiveView();
  return {
    stores,
    frames,
    features: getFeatures(world),
    flags: getEntityFlags(world).flags,
    chunk,
    activeView,
    ...createCulling(stores, chunk, activeView),
    writeMatrices: createMatrixWriter(stores, chunk, activeView, createDescriber(stores, frames, chunk)),
  };
}

export const getTickContext = (world: World): TickContext => getResource(world, createTickContext);

/** Appends a finished quad for each candidate that the view can see. `adjusted` says whether they have features. */
export function placeVisible(
  quads: Quads,
  candidates: Int32Array,
  context: TickContext,
  view: View,
  adjusted: boolean,
): void {
  const { chunk, features } = context;
  activateView(context.activeView, view);
  const count = candidates.length;
  let mostlyInView = false;
  for (let next = 0; next < count; ) {
    const first = next;
    let roams = false;
    // Culling goes on until the chunk is nearly full, since the later steps have a cost per chunk.
    while (next < count && chunk.count < 0.75 * CHUNK) {
      const end = Math.min(next + CHUNK - chunk.count, count);
      roams ||= adjusted && !!features.all?.anyRoams(candidates, next, end);
      if (roams) context.cullByLayers(candidates, next, end, view.layers);
      else if (mostlyInView) context.cull(candidates, next, end, view.layers);
      else context.cullSideways(candidates, next, end);
      next = end;
    }
    // What passed the rough sieve gets the exact test, in place.
    if (!mostlyInView) {
      const sieved = chunk.count;
      chunk.count = 0;
      (roams ? context.cullByLayers : context.cull)(chunk.ids, 0, sieved, view.layers);
    }
    mostlyInView = chunk.count > 0.8 * (next - first);

    context.writeMatrices(adjusted ? TURN : TURN | SHAPE);
    if (adjusted) adjustAndShape(context, view);
    if (roams) features.all?.cullShaped(chunk, view);
    appendChunk(quads, chunk);
  }
}

/** Finishes the chunk's quads after TURN. */
export function adjustAndShape(context: TickContext, view: View): void {
  context.features.all?.adjust(context.chunk, view);
  context.writeMatrices(SHAPE);
}
