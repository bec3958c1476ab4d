import type { World } from 'bitecs';
import { Blend } from '../../../components/blend-mode.ts';
import { getImpostorStore } from '../../../components/impostor.ts';
import { lookUp } from '../../../components/resources/id-lookup.ts';
import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import { getStores } from '../../../components/stores.ts';
import { setQuadSource } from '../../billboard/appearance.ts';
import { type Feature, Stage } from '../../billboard/features.ts';
import { MIXED } from '../../statics/buckets.ts';
import {
  BANK_SHIFT,
  CENTRE,
  EXTRAS,
  extrasOf,
  hideQuad,
  RECORD,
  RIGHT,
  skipQuad,
  UP,
} from '../../view/quads.ts';
import type { View } from '../../view/view.ts';

/** An impostor's extras, which model.vert.glsl reads: a unit quaternion, and then these. */
export const ROTATION = 0;
/** The entity's scale times the model's radius: x, y, z. */
export const HALF_AXES = 4;
/** The share of its pixels that the mesh draws. */
export const MESH_SHARE = 7;

/** The mesh fades in from `meshPixels` up to this much more. */
const FADE_BAND = 0.25;

/** The pipelines' banks. */
export interface Banks {
  baked: number;
  dynamic: number;
}

/** The pixels that one world unit covers at a distance of 1, or at any under an orthographic camera. */
export const pixelsPerUnit = ({ projection, viewport }: View): number =>
  (Math.abs(projection[5]) * viewport.height) / 2;

/** The size on screen at which a species' mesh starts to take over. `pixels` is the view's `pixelsPerUnit`. */
const handOverPixels = ({ meshPixels, meshRadii }: Species, pixels: number, perspective: boolean): number =>
  perspective && meshRadii > 0 ? Math.min(meshPixels, (2 * pixels) / meshRadii) : meshPixels;

/** The mesh is always solid, so it can stand in only for these modes. */
const mayBeMesh = (mode: number): boolean =>
  mode === Blend.Cutout || mode === Blend.Opaque || mode === Blend.Alpha;

/** Wraps each impostor's quad round its model's bounding ball, and chooses between mesh and impostor. */
export function createImpostorFeature(world: World, banks: Banks): Feature {
  const impostors = getSpeciesTable(world);
  const Impostor = getImpostorStore(world);
  const { Transform, Billboard, BlendMode } = getStores(world);

  const adjuster: Feature['adjuster'] = (quads, view) => {
    const { rotationX, rotationY, rotationZ, rotationW, scaleX, scaleY, scaleZ } = Transform;
    const { width, height } = Billboard;
    const { bySlot } = impostors;
    const slots = impostors.slots.cells;
    const { records } = quads;
    const extras = extrasOf(quads);
    const pixels = view ? pixelsPerUnit(view) : 0;
    const perspective = !!view && !view.orthographic;

    return (index, eid) => {
      const slot = lookUp(slots, Impostor.species[eid]);
      if (slot < 0) return skipQuad(quads, index);
      const species = bySlot[slot] as Species;
      const { centre, radius } = species.bounds;
      // biome-ignore format: a scale
      const alongX = scaleX[eid], alongY = scaleY[eid], alongZ = scaleZ[eid];
      if (alongX * alongY * alongZ === 0) return hideQuad(quads, index);
      const toUnit =
        1 / Math.sqrt(rotationX[eid] ** 2 + rotationY[eid] ** 2 + rotationZ[eid] ** 2 + rotationW[eid] ** 2);
      // biome-ignore format: a quaternion
      const x = rotationX[eid] * toUnit, y = rotationY[eid] * toUnit, z = rotationZ[eid] * toUnit, w = rotationW[eid] * toUnit;

      // biome-ignore format: three coordinates
      const offsetX = centre[0] * alongX, offsetY = centre[1] * alongY, offsetZ = centre[2] * alongZ;
      const crossX = 2 * (y * offsetZ - z * offsetY);
      const crossY = 2 * (z * offsetX - x * offsetZ);
      const crossZ = 2 * (x * offsetY - y * offsetX);
      const at = index * RECORD;
      const centreX = records[at + CENTRE] + offsetX + w * crossX + y * crossZ - z * crossY;
      const centreY = records[at + CENTRE + 1] + offsetY + w * crossY + z * crossX - x * crossZ;
      const centreZ = records[at + CENTRE + 2] + offsetZ + w * crossZ + x * crossY - y * crossX;
      records[at + CENTRE] = centreX;
      records[at + CENTRE + 1] = centreY;
      records[at + CENTRE + 2] = centreZ;

      const diameter = 2 * radius * Math.max(Math.abs(alongX), Math.abs(alongY), Math.abs(alongZ));
      const squaredDistance = centreX * centreX + centreY * centreY + centreZ * centreZ;
      // To the rim, so that a ball has no end from inside. Not the depth, so that turning the head changes nothing.
      const distance = perspective ? Math.sqrt(Math.max(squaredDistance - (diameter * diameter) / 4, 0)) : 1;
      // Shaping multiplies by size and scale afterwards.
      const across = diameter / (width[eid] * alongX);
      const along = diameter / (height[eid] * alongY);
      for (let part = at; part < at + 3; part++) {
        records[part + RIGHT] *= across;
        records[part + UP] *= along;
      }

      const extra = index * EXTRAS;
      extras[extra + ROTATION] = x;
      extras[extra + ROTATION + 1] = y;
      extras[extra + ROTATION + 2] = z;
      extras[extra + ROTATION + 3] = w;
      extras[extra + HALF_AXES] = alongX * radius;
      extras[extra + HALF_AXES + 1] = alongY * radius;
      extras[extra + HALF_AXES + 2] = alongZ * radius;
      const onScreen = (diameter * pixels) / (distance + 1e-30);
      const share = (onScreen / handOverPixels(species, pixels, perspective) - 1) / FADE_BAND;
      extras[extra + MESH_SHARE] = share > 0 && mayBeMesh(BlendMode.mode[eid]) ? Math.min(share, 1) : 0;
      setQuadSource(quads, index, species.dynamic ? banks.dynamic : banks.baked, slot);
    };
  };

  function steadyBeyond(view: View, reach: number, group: number): number {
    const pixels = pixelsPerUnit(view);
    let meshPixels = Infinity;
    for (const species of impostors.bySlot) {
      // A dynamic impostor's tile follows the camera at any distance. A mixed group may hold one.
      if (species?.dynamic && (group === MIXED || group >> BANK_SHIFT === banks.dynamic)) return Infinity;
      if (species) meshPixels = Math.min(meshPixels, handOverPixels(species, pixels, !view.orthographic));
    }
    // The reach includes half the diagonal of the square round the ball.
    const distance = (Math.SQRT2 * reach * pixels) / meshPixels;
    if (view.orthographic) return distance > 1 ? Infinity : -Infinity;
    return distance + reach;
  }

  return { component: Impostor, stage: Stage.Image, round: true, adjuster, steadyBeyond };
}
