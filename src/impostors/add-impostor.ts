import { addComponent, type EntityId, hasComponent, type World } from 'bitecs';
import { Facing } from '../../components/billboard.ts';
import { Blend } from '../../components/blend-mode.ts';
import { checkNumbers, checkOptionNames } from '../../components/ecs/checks.ts';
import { getImpostorStore } from '../../components/impostor.ts';
import type { SpeciesId } from '../../components/resources/species.ts';
import { addBillboard, addBillboards, type BulkBillboardOptions } from '../api/billboard.ts';
import type { BillboardOptions } from '../api/billboard-options.ts';
import { getSpecies } from './species.ts';

// biome-ignore format: a list of words
const SHARED_NAMES = [
  'position', 'rotation', 'scale', 'color', 'opacity', 'layers', 'blend', 'cutoff', 'sortBias', 'static',
] as const;
const LIST_NAMES = ['positions', 'rotations', 'scales', 'colors'] as const;

/** `position` is where the model's origin goes. `blend` defaults to Cutout. */
export interface ImpostorOptions extends Pick<BillboardOptions, (typeof SHARED_NAMES)[number]> {
  species: SpeciesId;
}

export interface BulkImpostorOptions
  extends Omit<ImpostorOptions, 'species'>,
    Pick<BulkBillboardOptions, (typeof LIST_NAMES)[number]> {
  /** One for all, or one each. */
  species: SpeciesId | ArrayLike<SpeciesId>;
}

/** The shaders turn the picture themselves, so the quad takes the facing that Static clusters share best. */
const QUAD = { facing: Facing.View, size: [1, 1], pivot: [0.5, 0.5], roll: 0 };

/** On an entity that is an impostor already, it changes only what it is given. */
export function addImpostor(world: World, eid: EntityId, options: ImpostorOptions): void {
  checkOptionNames('addImpostor', options, ['species', ...SHARED_NAMES]);
  const { species, ...billboard } = options ?? {};
  const { id } = getSpecies(world, species);
  const Impostor = getImpostorStore(world);
  const isNew = !Number.isInteger(eid) || !hasComponent(world, eid, Impostor);
  addBillboard(world, eid, {
    ...QUAD,
    ...billboard,
    blend: billboard.blend ?? (isNew ? Blend.Cutout : undefined),
  });
  Impostor.species[eid] = id;
  addComponent(world, eid, Impostor);
}

/** Makes `count` new impostor entities and returns their ids. If one doesn't fit, none is made. */
export function addImpostors(world: World, count: number, options: BulkImpostorOptions): Uint32Array {
  checkOptionNames('addImpostors', options, ['species', ...SHARED_NAMES, ...LIST_NAMES]);
  const { species, blend = Blend.Cutout, ...billboard } = options ?? {};
  const isList = typeof species === 'object';
  if (isList) checkNumbers('species', species, count);
  for (const id of isList ? new Set(Array.from(species)) : [species]) getSpecies(world, id);
  const Impostor = getImpostorStore(world);
  const ids = addBillboards(world, count, { ...QUAD, ...billboard, blend });
  ids.forEach((eid, nth) => {
    Impostor.species[eid] = isList ? species[nth] : species;
    addComponent(world, eid, Impostor);
  });
  return ids;
}
