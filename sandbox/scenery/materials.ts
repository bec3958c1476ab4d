import type { MaterialOptions } from 'bitecs-billboards';

/** Whatever stands in the sun. A flat image is lit as if it were a ball. */
export const SOLID: MaterialOptions = { lit: true, normal: 'round', castShadow: true, receiveShadow: true };
export const TREE: MaterialOptions = { ...SOLID, sway: 0.25 };
/** Lit as the ground below it is. */
export const GRASS: MaterialOptions = { lit: true, normal: 'up', receiveShadow: true, sway: 1 };
