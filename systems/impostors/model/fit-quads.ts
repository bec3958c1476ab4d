import type { EntityId, World } from 'bitecs';
import { Blend } from '../../../components/blend-mode.ts';
import { getImpostorStore } from '../../../components/impostor.ts';
import { lookUp } from '../../../components/resources/id-lookup.ts';
import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import { setQuadSource } from '../../billboard/appearance.ts';
import { hideQuad, recordAt, skipQuad } from '../../billboard/chunk.ts';
import type { Bounds, Feature } from '../../billboard/features.ts';
import { getTickContext } from '../../billboard/tick-context.ts';
import { FOOT, MATERIAL } from '../../view/material-parts.ts';
import { CENTRE, PART_BITS, RIGHT, UP } from '../../view/record.ts';
import type { View } from '../../view/view.ts';
import { BAKED, DYNAMIC, HALF_AXES, MESH_SHARE, POSE, pixelsPerUnit, ROTATION } from './pose.ts';

/** The mesh fades in from `meshPixels` up to this much more. */
const FADE_BAND = 0.25;

/** The size on screen at which a species' mesh starts to take over. */
const handOverPixels = ({ meshPixels, meshRadii }: Species, view: View): number =>
  !view.orthographic && meshRadii > 0
    ? Math.min(meshPixels, (2 * pixelsPerUnit(view)) / meshRadii)
    : meshPixels;

/** The mesh is always solid, so it can stand in only for these modes. */
const mayBeMesh = (mode: number): boolean =>
  mode === Blend.Cutout || mode === Blend.Opaque || mode === Blend.Alpha;

function meshShare(species: Species, diameter: number, squaredDistance: number, view: View): number {
  // To the rim, so that a ball has no end from inside. Not the depth, so that turning the head changes nothing.
  const distance = view.orthographic
    ? 1
    : Math.sqrt(Math.max(squaredDistance - (diameter * diameter) / 4, 0));
  const onScreen = (diameter * pixelsPerUnit(view)) / (distance + 1e-30);
  const share = (onScreen / handOverPixels(species, view) - 1) / FADE_BAND;
  return share > 0 ? Math.min(share, 1) : 0;
}

/** Wraps each impostor's quad round its model's bounding ball, and chooses between mesh and impostor. */
export function createImpostorFeature(world: World): Feature {
  const table = getSpeciesTable(world);
  const Impostor = getImpostorStore(world);
  const { stores, chunk } = getTickContext(world);
  const { rotationX, rotationY, rotationZ, rotationW, scaleX, scaleY, scaleZ } = stores.Transform;
  const { width, height } = stores.Billboard;
  const { mode } = stores.BlendMode;
  const { records } = chunk;
  const { pose, material } = chunk.parts;

  function speciesAt(eid: EntityId): Species | undefined {
    const slot = lookUp(table.slots.cells, Impostor.species[eid]);
    return slot < 0 ? undefined : table.bySlot[slot];
  }
  const largestScale = (eid: EntityId): number =>
    Math.max(Math.abs(scaleX[eid]), Math.abs(scaleY[eid]), Math.abs(scaleZ[eid]));

  // biome-ignore format: one vector per line
  function adjust(index: number, eid: EntityId, view: View | undefined): void {
    const species = speciesAt(eid);
    if (!species) return skipQuad(chunk, index);
    const { centre, radius } = species.bounds;
    const alongX = scaleX[eid], alongY = scaleY[eid], alongZ = scaleZ[eid];
    if (alongX * alongY * alongZ === 0) return hideQuad(chunk, index);
    const toUnit = 1 / Math.sqrt(rotationX[eid] ** 2 + rotationY[eid] ** 2 + rotationZ[eid] ** 2 + rotationW[eid] ** 2);
    const x = rotationX[eid] * toUnit, y = rotationY[eid] * toUnit, z = rotationZ[eid] * toUnit, w = rotationW[eid] * toUnit;

    const offsetX = centre[0] * alongX, offsetY = centre[1] * alongY, offsetZ = centre[2] * alongZ;
    const crossX = 2 * (y * offsetZ - z * offsetY), crossY = 2 * (z * offsetX - x * offsetZ), crossZ = 2 * (x * offsetY - y * offsetX);
    const at = recordAt(index);
    const centreX = records[at + CENTRE] + offsetX + w * crossX + y * crossZ - z * crossY;
    const centreY = records[at + CENTRE + 1] + offsetY + w * crossY + z * crossX - x * crossZ;
    const centreZ = records[at + CENTRE + 2] + offsetZ + w * crossZ + x * crossY - y * crossX;
    records[at + CENTRE] = centreX; records[at + CENTRE + 1] = centreY; records[at + CENTRE + 2] = centreZ;

    // Shaping multiplies by size and scale afterwards.
    const diameter = 2 * radius * largestScale(eid);
    const across = diameter / (width[eid] * alongX), along = diameter / (height[eid] * alongY);
    for (let part = at; part < at + 3; part++) {
      records[part + RIGHT] *= across;
      records[part + UP] *= along;
    }

    const to = index * POSE;
    pose[to + ROTATION] = x; pose[to + ROTATION + 1] = y; pose[to + ROTATION + 2] = z; pose[to + ROTATION + 3] = w;
    pose[to + HALF_AXES] = alongX * radius; pose[to + HALF_AXES + 1] = alongY * radius; pose[to + HALF_AXES + 2] = alongZ * radius;
    const squaredDistance = centreX * centreX + centreY * centreY + centreZ * centreZ;
    pose[to + MESH_SHARE] = view && !view.shadowsFor && mayBeMesh(mode[eid]) ? meshShare(species, diameter, squaredDistance, view) : 0;
    chunk.usedParts |= PART_BITS.pose;
    material[index * MATERIAL + FOOT] = -centre[1] / radius;
    setQuadSource(chunk, index, species.dynamic ? DYNAMIC : BAKED, species.slot);
  }

  function widen(bounds: Bounds, eid: EntityId): void {
    const species = speciesAt(eid);
    if (!species) return;
    const { centre, radius } = species.bounds;
    const offset = Math.sqrt(
      (centre[0] * scaleX[eid]) ** 2 + (centre[1] * scaleY[eid]) ** 2 + (centre[2] * scaleZ[eid]) ** 2,
    );
    bounds.radius = offset + radius * largestScale(eid);
  }

  function widenAll(margin: Bounds, all: Int32Array): void {
    let [reach, scale] = [0, 0];
    for (const species of table.bySlot)
      if (species) reach = Math.max(reach, Math.hypot(...species.bounds.centre) + species.bounds.radius);
    for (let index = 0; index < all.length; index++) scale = Math.max(scale, largestScale(all[index]));
    margin.radius += reach * scale;
  }

  /** A Static impostor needs the camera only where a mesh may show. */
  function dependsOnView(view: View, radius: number): number {
    // The impostor always casts, so that a shadow stays as it is when the mesh takes over.
    if (view.shadowsFor) return 0;
    let meshPixels = Infinity;
    for (const species of table.bySlot)
      if (species) meshPixels = Math.min(meshPixels, handOverPixels(species, view));
    const distance = (2 * radius * pixelsPerUnit(view)) / meshPixels;
    if (view.orthographic) return distance > 1 ? Infinity : 0;
    return distance && distance + radius;
  }

  return { name: 'impostor', component: Impostor, adjust, widen, widenAll, dependsOnView };
}
