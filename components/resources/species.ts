import type { World } from 'bitecs';
import { getResource } from '../ecs/world-state.ts';
import type { Bake } from './bake.ts';
import { createIdLookup, type IdLookup } from './id-lookup.ts';
import type { LoadedModel, ModelBounds } from './model.ts';

/** A hash of the species' key, so that a saved world finds it whatever the order of loading. */
export type SpeciesId = number;

export interface Species {
  id: SpeciesId;
  key: string;
  /** Its place in `SpeciesTable.bySlot`. */
  slot: number;
  bake?: Bake;
  model?: LoadedModel;
  /** Of the bake or the model, whichever is drawn from afar. */
  bounds: ModelBounds;
  dynamic: boolean;
  meshPixels: number;
  /** Within this many radii of the eye, the mesh starts to take over whatever its size on screen. */
  meshRadii: number;
  hostMesh: boolean;
  /** What the user chose. The defaults of the rest follow from the bake and the model. */
  asked: { dynamic?: boolean; meshPixels?: number };
  /** Counts changes to the model. */
  revision: number;
}

export interface DynamicSettings {
  /** The side, in pixels, of the render target that all dynamic tiles share. */
  atlasSize: number;
  /** The most tiles that one tick redraws. */
  refreshBudget: number;
  /** Radians that the view may move, in model space, before its tile is stale. */
  refreshAngle: number;
}

export interface SpeciesTable {
  bySlot: (Species | undefined)[];
  /** From a species' id to its slot. */
  slots: IdLookup;
  /** Counts changes to the species, so that a renderer can tell when its copy is old. */
  revision: number;
  /** Until then, nothing is spent on dynamic tiles. */
  everDynamic: boolean;
  settings: DynamicSettings;
}

function createSpeciesTable(): SpeciesTable {
  return {
    bySlot: [],
    slots: createIdLookup(),
    revision: 0,
    everDynamic: false,
    settings: { atlasSize: 2048, refreshBudget: 8, refreshAngle: Math.PI / 120 },
  };
}

export const getSpeciesTable = (world: World): SpeciesTable => getResource(world, createSpeciesTable);
