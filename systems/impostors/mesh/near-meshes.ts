import type { LoadedModel } from '../../../components/resources/model.ts';
import type { Species, SpeciesTable } from '../../../components/resources/species.ts';
import { showsImage } from '../../view/batch-key.ts';
import type { Quads } from '../../view/quads.ts';
import { PART_BITS } from '../../view/record.ts';
import { meshShareOf, speciesOf } from '../model/pose.ts';

/** The indices of the quads whose mesh shows, wholly or in part, by species. */
export function listNearMeshes(table: SpeciesTable, quads: Quads): Map<Species, number[]> {
  const lists = new Map<Species, number[]>();
  for (let index = 0; quads.usedParts & PART_BITS.pose && index < quads.count; index++) {
    if (showsImage(quads.batchKeys[index]) || meshShareOf(quads, index) === 0) continue;
    const species = speciesOf(table, quads, index);
    if (species) (lists.get(species) ?? lists.set(species, []).get(species))?.push(index);
  }
  return lists;
}

/** Whether this package draws its mesh, and not the host. */
export const hasOwnMesh = ({ model, hostMesh }: Species): boolean => !hostMesh && !!model?.parts.length;

/** Where the model's unit ball lies in that of the species' bounds: a centre and a radius. */
export function modelInBounds({ bounds, model }: Species): number[] {
  const { centre, radius } = (model as LoadedModel).bounds;
  return [...centre.map((part, axis) => part - bounds.centre[axis]), radius].map(
    (part) => part / bounds.radius,
  );
}
