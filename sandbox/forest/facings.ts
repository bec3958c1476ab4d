import { type BillboardOptions, Facing } from 'bitecs-billboards';

/** Several facings look alike from most places, so each says what to look for. */
export const FACING_NOTES: Record<Facing, string> = {
  [Facing.None]: 'They never turn. Orbit, and you see them edge on.',
  [Facing.Point]: 'Each faces your eye and is upright on the screen, so from above they lie down.',
  [Facing.PointUpright]: 'Each faces your eye with its top to the sky, so from above they fan out.',
  [Facing.View]: 'All are parallel to the screen. Unlike Point, they keep their shape at its edges.',
  [Facing.AxisX]: 'They lie along the x axis, and turn only about that.',
  [Facing.AxisY]: 'They stand upright and turn toward you, which suits trees. From above they are thin.',
  [Facing.AxisZ]: 'They lie along the z axis, and turn only about that.',
  [Facing.Axis]: 'Each turns toward you about an axis of its own, which here leans.',
  [Facing.ViewAxis]: 'They stand upright and parallel to each other, turning with the camera.',
};

export const faceTrees = (facing: Facing): BillboardOptions => ({
  facing,
  axis: facing === Facing.Axis ? [0.4, 1, 0] : [0, 1, 0],
});
