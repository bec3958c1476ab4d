import type { World } from 'bitecs';
import { getImpostorStore } from '../../../components/impostor.ts';
import { lookUp } from '../../../components/resources/id-lookup.ts';
import type { LoadedModel } from '../../../components/resources/model.ts';
import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import { BANK_SHIFT, EXTRAS, type Quads } from '../../view/quads.ts';
import { type Banks, MESH_SHARE } from '../model/fit-quads.ts';

/** Undefined if it was removed since the tick. */
export function speciesOf(world: World, eid: number): Species | undefined {
  const { slots, bySlot } = getSpeciesTable(world);
  return bySlot[lookUp(slots.cells, getImpostorStore(world).species[eid])];
}

/** The indices of the quads whose mesh shows, wholly or in part, by species. */
export function listNearMeshes(world: World, banks: Banks, quads: Quads): Map<Species, number[]> {
  const lists = new Map<Species, number[]>();
  const { groups, extras, ids } = quads;
  for (let index = 0; extras.length > 0 && index < quads.count; index++) {
    const bank = groups[index] >> BANK_SHIFT;
    if ((bank !== banks.baked && bank !== banks.dynamic) || extras[index * EXTRAS + MESH_SHARE] === 0)
      continue;
    const species = speciesOf(world, ids[index]);
    if (species) (lists.get(species) ?? lists.set(species, []).get(species))?.push(index);
  }
  return lists;
}

/** Where the model's unit ball lies in that of the species' bounds: a centre and a radius. */
export function modelInBounds({ bounds, model }: Species): number[] {
  const { centre, radius } = (model as LoadedModel).bounds;
  return [...centre.map((part, axis) => part - bounds.centre[axis]), radius].map(
    (part) => part / bounds.radius,
  );
}
