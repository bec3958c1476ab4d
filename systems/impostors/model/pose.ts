import { ATLAS_BANKS } from '../../../components/resources/atlas-space.ts';
import type { Species, SpeciesTable } from '../../../components/resources/species.ts';
import { FRAME, PART_WIDTHS, RECORD, type Records } from '../../view/record.ts';
import type { View } from '../../view/view.ts';

/** The sources of impostors, in their batch keys. */
export const BAKED = ATLAS_BANKS;
export const DYNAMIC = ATLAS_BANKS + 1;

/** An impostor's `pose` part, which model.vert.glsl reads. */
export const POSE = PART_WIDTHS.pose;
/** A unit quaternion. */
export const ROTATION = 0;
/** The entity's scale times the model's radius: x, y, z. */
export const HALF_AXES = 4;
/** The share of its pixels that the mesh draws. */
export const MESH_SHARE = 7;

export const meshShareOf = ({ parts }: Records, index: number): number =>
  parts.pose[index * POSE + MESH_SHARE];

/** One that was removed since the tick keeps its slot until the next. */
export const speciesOf = (
  { bySlot }: SpeciesTable,
  { records }: Records,
  index: number,
): Species | undefined => bySlot[records[index * RECORD + FRAME]];

/** The pixels that one world unit covers at a distance of 1, or at any under an orthographic camera. */
export const pixelsPerUnit = ({ projection, viewport }: View): number =>
  (Math.abs(projection[5]) * viewport.height) / 2;
