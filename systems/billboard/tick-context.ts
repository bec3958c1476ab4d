import type { World } from 'bitecs';
import { getEntityFlags } from '../../components/ecs/entity-flags.ts';
import { getResource } from '../../components/ecs/world-state.ts';
import { getFrameTable } from '../../components/resources/frames.ts';
import { getStores, type Stores } from '../../components/stores.ts';
import { type ActiveView, createActiveView } from './active-view.ts';
import { createAppearanceWriter } from './appearance.ts';
import { createMeasure, type Measure } from './bounds.ts';
import { type Chunk, createChunk } from './chunk.ts';
import { type Culling, createCulling } from './cull.ts';
import { type Features, getFeatures } from './features.ts';
import { createListFrames, type ListFrames } from './list-frames.ts';
import { createMatrixWriter, type WriteMatrices } from './matrices.ts';
import { createPlaceSlim, type PlaceSlim } from './place-slim.ts';
import { createRotationGrid } from './rotation-grid.ts';

/** What the steps of a tick, and the features, work with. Nothing outside the tick reads it. */
export interface TickContext extends Culling {
  stores: Stores;
  flags: Uint32Array;
  features: Features;
  /** Whoever fills it leaves it empty again. */
  chunk: Chunk;
  activeView: ActiveView;
  measure: Measure;
  writeAppearances: () => void;
  writeMatrices: WriteMatrices;
  placeSlim: PlaceSlim;
  listFrames: ListFrames;
}

function createTickContext(world: World): TickContext {
  const stores = getStores(world);
  const { flags } = getEntityFlags(world);
  const features = getFeatures(world);
  const chunk = createChunk();
  const activeView = createActiveView(world);
  const measure = createMeasure(stores, flags, features);
  const writeAppearances = createAppearanceWriter(stores, getFrameTable(world), chunk);
  const writeMatrices = createMatrixWriter(stores, chunk, activeView, writeAppearances);
  const rotationGrid = createRotationGrid(chunk, activeView, writeMatrices);
  return {
    stores,
    flags,
    features,
    chunk,
    activeView,
    measure,
    ...createCulling(stores, chunk, activeView, measure),
    writeAppearances,
    writeMatrices,
    placeSlim: createPlaceSlim(stores, chunk, activeView, rotationGrid),
    listFrames: createListFrames(stores, getFrameTable(world)),
  };
}

export const getTickContext = (world: World): TickContext => getResource(world, createTickContext);
