import type { World } from 'bitecs';
import { checkFlag, checkNumber, checkOptionNames, show } from '../../components/ecs/checks.ts';
import { type Bake, checkBake } from '../../components/resources/bake.ts';
import { lookUp, setLookup } from '../../components/resources/id-lookup.ts';
import { hashText } from '../../components/resources/keyed-ids.ts';
import {
  claimAtlases,
  freeSlot,
  getSpeciesTable,
  type Species,
  type SpeciesId,
  type SpeciesTable,
} from '../../components/resources/species.ts';
import { LEAST_TILE } from '../../systems/impostors/dynamic/tiles.ts';
import { joinTick } from '../../systems/impostors/join-tick.ts';
import { type Model, readModel } from './read-model.ts';

export interface SpeciesOptions {
  /** For baked impostors. It is kept, not copied. */
  bake?: Bake;
  /** For dynamic impostors and near meshes. It is copied at once. */
  model?: Model;
  /** Whether far entities are dynamic impostors. By default, only those of a species with no bake are. */
  dynamic?: boolean;
  /**
   * The diameter on screen, in device pixels, at which the mesh starts to take over. 0 is always, Infinity never.
   * By default it starts at 256, or five radii from the eye if that is sooner.
   */
  meshPixels?: number;
  /** Leaves the near entities for the host to draw, from `getNearMeshes`. */
  hostMesh?: boolean;
}

const OPTION_NAMES: (keyof SpeciesOptions)[] = ['bake', 'model', 'dynamic', 'meshPixels', 'hostMesh'];
const DEFAULT_MESH_PIXELS = 256;
/** From nearer, a walker looks up into a crown, whose underside the views from the horizon don't hold. */
const DEFAULT_MESH_RADII = 5;
const MAX_ATLAS_SIZE = 8192;

export function getSpecies(world: World, id: SpeciesId): Species {
  const { bySlot, slots } = getSpeciesTable(world);
  const species = Number.isInteger(id) ? bySlot[lookUp(slots.cells, id)] : undefined;
  if (!species) throw new RangeError(`Species ${show(id)} is not in this world. Get one from addSpecies.`);
  return species;
}

/** Checks the options, and returns the species as they would leave it. */
function withOptions(
  table: SpeciesTable,
  old: Pick<Species, 'id' | 'key' | 'slot' | 'asked' | 'revision'> & Partial<Species>,
  options: SpeciesOptions,
): Species {
  checkFlag('dynamic', options.dynamic);
  checkFlag('hostMesh', options.hostMesh);
  if (options.meshPixels !== Infinity) checkNumber('meshPixels', options.meshPixels, 0);
  if (options.bake !== undefined) checkBake(options.bake);
  const { bake = old.bake, hostMesh = old.hostMesh ?? false } = options;
  const model = options.model === undefined ? old.model : readModel(options.model);
  const asked = {
    dynamic: options.dynamic ?? old.asked.dynamic,
    meshPixels: options.meshPixels ?? old.asked.meshPixels,
  };
  const hasMesh = hostMesh || !!model?.parts.length;
  const { dynamic = !bake, meshPixels = hasMesh ? DEFAULT_MESH_PIXELS : Infinity } = asked;
  const meshRadii = hasMesh && asked.meshPixels === undefined ? DEFAULT_MESH_RADII : 0;

  const name = `Species "${old.key}"`;
  const bounds = (dynamic ? model : bake)?.bounds;
  if (!bounds) {
    const lacks =
      !bake && !model ? 'a bake or a model' : dynamic ? 'a model, to be dynamic' : 'a bake, or dynamic: true';
    throw new TypeError(`${name} has nothing to draw. Give it ${lacks}.`);
  }
  if (meshPixels < Infinity && !hasMesh)
    throw new TypeError(
      `${name} has meshPixels but no mesh. Give it a model with meshes, or hostMesh: true.`,
    );
  const dynamicSlot = dynamic ? findDynamicSlot(table, old) : -1;
  const mostDynamic = table.settings.atlasSize / LEAST_TILE;
  if (dynamicSlot >= mostDynamic)
    throw new RangeError(
      `${name} can't be dynamic: ${mostDynamic} species are already. Raise atlasSize in setupImpostors, or remove one.`,
    );
  if (bakedAreaWith(table, bake, old.bake) > MAX_ATLAS_SIZE ** 2)
    throw new RangeError(
      `${name} does not fit: a world's bakes share ${MAX_ATLAS_SIZE}² px. Use smaller bakes.`,
    );
  const revision = old.revision + +(model !== old.model);
  return {
    ...old,
    bake,
    model,
    bounds,
    dynamic,
    dynamicSlot,
    meshPixels,
    meshRadii,
    hostMesh,
    asked,
    revision,
  };
}

const findDynamicSlot = ({ dynamics }: SpeciesTable, { dynamicSlot = -1 }: Partial<Species>): number =>
  dynamicSlot >= 0 ? dynamicSlot : [...dynamics, undefined].indexOf(undefined);

/** The pixels of the world's bakes, if one species had `bake` in place of `old`. They pack without gaps. */
function bakedAreaWith({ bakeUsers, bakedArea }: SpeciesTable, bake?: Bake, old?: Bake): number {
  const gained = bake && !bakeUsers.has(bake) ? bake.size ** 2 : 0;
  const freed = old && old !== bake && bakeUsers.get(old) === 1 ? old.size ** 2 : 0;
  return bakedArea + gained - freed;
}

/** Returns an id that follows from the key alone, so that a saved world finds the species again. */
export function addSpecies(world: World, options: SpeciesOptions & { key: string }): SpeciesId {
  checkOptionNames('addSpecies', options, ['key', ...OPTION_NAMES]);
  const key = options?.key;
  if (typeof key !== 'string')
    throw new TypeError(`key is ${show(key)}. Give a string that names the species.`);
  const table = getSpeciesTable(world);
  const { bySlot, freeSlots, slots } = table;
  const id = hashText(key) || 1;
  const namesake = bySlot[lookUp(slots.cells, id)];
  if (namesake)
    throw new RangeError(
      `The key "${key}" is taken by "${namesake.key}". Choose another, or change that one with setSpecies.`,
    );
  const slot = freeSlots.at(-1) ?? bySlot.length;
  const species = withOptions(table, { id, key, slot, asked: {}, revision: 0 }, options);
  joinTick(world);
  freeSlots.pop();
  bySlot[slot] = species;
  setLookup(slots, id, slot);
  claimAtlases(table, species, 1);
  table.added.add(species);
  return id;
}

/** Changes only what it is given. A new `model` has the dynamic tiles redrawn, within the budget. */
export function setSpecies(world: World, id: SpeciesId, options: SpeciesOptions): void {
  checkOptionNames('setSpecies', options, OPTION_NAMES);
  const species = getSpecies(world, id);
  const table = getSpeciesTable(world);
  const changed = withOptions(table, species, options);
  if (changed.bounds !== species.bounds || changed.bake !== species.bake) table.reshaped.add(species);
  claimAtlases(table, species, -1);
  claimAtlases(table, Object.assign(species, changed), 1);
}

/** Has the species' dynamic tiles redrawn, within the budget: for a model whose own `draw` now shows something else. */
export function refreshSpecies(world: World, id: SpeciesId): void {
  getSpecies(world, id).revision++;
}

/** From the next tick on its entities are hidden, and counted as skipped, until a species with the same key is added. */
export function removeSpecies(world: World, id: SpeciesId): void {
  const species = getSpecies(world, id);
  const table = getSpeciesTable(world);
  setLookup(table.slots, id);
  claimAtlases(table, species, -1);
  table.reshaped.delete(species);
  // One that no tick has seen can go at once. A world that never ticks always comes this way.
  if (table.added.delete(species)) freeSlot(table, species);
  else table.retired.add(species);
}
