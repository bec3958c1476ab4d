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
  /** Its place in `SpeciesTable.dynamics`, or −1. */
  dynamicSlot: number;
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
  /** Also holds the retired ones. */
  bySlot: (Species | undefined)[];
  freeSlots: number[];
  /** From a species' id to its slot. */
  slots: IdLookup;
  dynamics: (Species | undefined)[];
  /** How many species have each bake, and the pixels of those bakes. */
  bakeUsers: Map<Bake, number>;
  bakedArea: number;
  /** Since the last tick. The retired ones are removed, but that tick's quads may still name their slots. */
  added: Set<Species>;
  reshaped: Set<Species>;
  retired: Set<Species>;
  /** Counts the ticks that found one of those, so that a renderer can tell when its copy is old. */
  revision: number;
  /** Until then, nothing is spent on dynamic tiles. */
  everDynamic: boolean;
  settings: DynamicSettings;
}

function createSpeciesTable(): SpeciesTable {
  return {
    bySlot: [],
    slots: createIdLookup(),
    freeSlots: [],
    dynamics: [],
    bakeUsers: new Map(),
    bakedArea: 0,
    added: new Set(),
    reshaped: new Set(),
    retired: new Set(),
    revision: 0,
    everDynamic: false,
    settings: { atlasSize: 2048, refreshBudget: 8, refreshAngle: Math.PI / 120 },
  };
}

export const getSpeciesTable = (world: World): SpeciesTable => getResource(world, createSpeciesTable);

/** Takes the species' share of the two atlases, or with −1 gives it back. */
export function claimAtlases(table: SpeciesTable, species: Species, change: 1 | -1): void {
  const { bake, dynamic, dynamicSlot } = species;
  if (dynamic) table.dynamics[dynamicSlot] = change > 0 ? species : undefined;
  table.everDynamic ||= dynamic;
  if (!bake) return;
  const before = table.bakeUsers.get(bake) ?? 0;
  const after = before + change;
  if (before === 0 || after === 0) table.bakedArea += change * bake.size ** 2;
  if (after > 0) table.bakeUsers.set(bake, after);
  else table.bakeUsers.delete(bake);
}

export function freeSlot(table: SpeciesTable, { slot }: Species): void {
  table.bySlot[slot] = undefined;
  table.freeSlots.push(slot);
}
