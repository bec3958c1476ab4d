import type { World } from 'bitecs';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { listMembers } from '../../components/ecs/id-set.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { getImpostorStore } from '../../components/impostor.ts';
import { freeSlot, getSpeciesTable } from '../../components/resources/species.ts';

/** Takes in the species that came, went or changed since the last tick. Their Static impostors need no `touch`. */
export function settleSpecies(world: World): void {
  const table = getSpeciesTable(world);
  const { added, reshaped, retired } = table;
  if (added.size + reshaped.size + retired.size === 0) return;
  const ids = new Set([...added, ...reshaped, ...retired].map(({ id }) => id));
  for (const species of retired) freeSlot(table, species);
  for (const set of [added, reshaped, retired]) set.clear();
  table.revision++;

  const Impostor = getImpostorStore(world);
  const entityFlags = getEntityFlags(world);
  for (const eid of listMembers(trackQuery(world, Impostor).members)) {
    if (ids.has(Impostor.species[eid])) touchIfStatic(entityFlags, eid);
  }
}
