import { type BillboardOptions, Facing } from 'bitecs-billboards';

/** With the frame of `addSpotImage`, a dark patch that lies on the ground. */
export const SHADOW = {
  color: [0, 0, 0],
  opacity: 0.5,
  facing: Facing.None,
  rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
} satisfies BillboardOptions;
