import { mat4, vec3 } from 'gl-matrix';
import type { LightCamera } from '../view/shadow-views.ts';
import type { View } from '../view/view.ts';

/** How far toward the sun casters count, in the map's radii. Even 16 bits of depth then resolve a texel. */
const REACH = 20;
/** The dither repeats, nearly, after this many texels. */
const DITHER_PERIOD = 4096;

export interface SunCamera extends LightCamera {
  worldFromEye: number[];
  projection: mat4;
  /** World units. */
  texel: number;
  depth: number;
  /** How many texels the map has moved along its x and y, so that its dither can stay with the world. */
  moved: number[];
}

/** The ball that holds all that a camera sees within `distance`. Turning the camera doesn't change its size. */
function ballOf(
  { projection, orthographic, eye, back }: View,
  distance: number,
): { centre: vec3; radius: number } {
  const offCentre = orthographic ? 12 : 8;
  const corner = Math.hypot(
    (1 + Math.abs(projection[offCentre])) / projection[0],
    (1 + Math.abs(projection[offCentre + 1])) / projection[5],
  );
  // The view's edge reaches that distance here, along the line of sight and across it.
  const across = orthographic ? Math.min(corner, distance) : (distance * corner) / Math.hypot(corner, 1);
  const along = Math.sqrt(distance ** 2 - across ** 2);
  const ahead = orthographic ? distance / 2 : Math.min(along, distance ** 2 / (2 * along));
  const radius = orthographic ? Math.hypot(across, ahead) : Math.hypot(across, along - ahead);
  // In steps, so that a zoom seldom changes the texels. The margin is for the filter and the snapping.
  const stepped = distance * 2 ** (Math.ceil(Math.log2((radius / distance) * 1.05) * 4) / 4);
  return { centre: vec3.scaleAndAdd([], eye, back, -ahead), radius: stepped };
}

/**
 * Aims the sun at what `main` sees. The map moves from where it `last` was by whole texels, so edges don't crawl. A grid
 * fixed to the origin would sweep past a far camera as the sun turns.
 */
export function aimSun(main: View, toSun: vec3, size: number, distance: number, last?: SunCamera): SunCamera {
  const { centre, radius } = ballOf(main, distance);
  const texel = (2 * radius) / size;
  const isOverhead = Math.hypot(toSun[0], toSun[2]) < 1e-6;
  const worldFromEye: number[] = [];
  mat4.targetTo(worldFromEye, [0, 0, 0], vec3.negate([], toSun), isOverhead ? [0, 0, -1] : [0, 1, 0]);

  const eye = last ? mat4.getTranslation([], last.worldFromEye) : [0, 0, 0];
  const wanted = vec3.subtract([], centre, eye);
  const moved = [0, 1, 2].map((nth) => {
    const axis = worldFromEye.slice(nth * 4, nth * 4 + 3);
    // Two at a time, since a GPU takes derivatives over blocks of 2 × 2.
    const texels = 2 * Math.round(vec3.dot(wanted, axis) / (2 * texel));
    vec3.scaleAndAdd(eye, eye, axis, texels * texel);
    return (
      ((((last?.moved[nth] ?? DITHER_PERIOD / 2) + texels) % DITHER_PERIOD) + DITHER_PERIOD) % DITHER_PERIOD
    );
  });
  worldFromEye.splice(12, 3, ...eye);

  const projection = mat4.ortho([], -radius, radius, -radius, radius, -REACH * radius, radius);
  return {
    main,
    worldFromEye,
    projection,
    width: size,
    height: size,
    texel,
    depth: (REACH + 1) * radius,
    moved,
  };
}
