import type { World } from 'bitecs';
import { placeMembers } from '../statics/select.ts';
import { clearQuads, type Quads } from '../view/quads.ts';
import type { View } from '../view/view.ts';
import { getPopulation } from './billboard-sets.ts';
import { getTickContext } from './place.ts';

/**
 * Shows `visit` every quad of the last tick, a list at a time. Members of shared clusters get a matrix of their
 * own for the occasion, unless `wanted` turns down the cluster's bounding sphere, which is relative to the eye.
 */
export function visitQuads(
  world: World,
  view: View,
  visit: (quads: Quads) => void,
  wanted: (x: number, y: number, z: number, radius: number, group: number) => boolean = () => true,
): void {
  visit(view.quads);
  const { statics } = getPopulation(world);
  if (!statics) return;
  const context = getTickContext(world);
  const { scratch, clusters } = statics;
  const { spheres } = clusters;
  const { eye } = view;
  const { ids, keys, groups, count } = view.shared;
  function isWanted(index: number): boolean {
    const at = ids[index] * 4;
    const radius = spheres[at + 3] + clusters.regions[ids[index]].kind.reach;
    return wanted(
      spheres[at] - eye[0],
      spheres[at + 1] - eye[1],
      spheres[at + 2] - eye[2],
      radius,
      groups[index],
    );
  }
  const chosen: number[] = [];
  for (let index = 0; index < count; index++) if (isWanted(index)) chosen.push(index);
  // Nearest first, and asked again, since what one cluster shows can make those behind it unwanted.
  for (const index of chosen.sort((a, b) => keys[a] - keys[b])) {
    if (!isWanted(index)) continue;
    clearQuads(scratch);
    placeMembers(scratch, statics, [ids[index]], context, view);
    visit(scratch);
  }
}
