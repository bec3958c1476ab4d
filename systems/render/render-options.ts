import type { Texture2D } from 'regl';
import {
  checkChoice,
  checkNumber,
  checkNumbers,
  checkOptionNames,
  checkPositive,
} from '../../components/ecs/checks.ts';
import type { CameraChoice } from '../view/view.ts';

/** By depth in front of the camera: from `near` to `far`, or growing with `density`. The colour is sRGB. */
export type Fog =
  | { color: ArrayLike<number>; near: number; far: number; density?: undefined }
  | { color: ArrayLike<number>; density: number; near?: undefined; far?: undefined };

export interface RenderOptions extends CameraChoice {
  /** Leave it out to draw both. Between the two, a game can draw its own water or glass. */
  pass?: 'solid' | 'blended';
  fog?: Fog;
  /** The depth of the host's scene, for soft particles. It can't be the depth buffer that is being drawn with. */
  sceneDepth?: Texture2D;
  /** 'linear' for a target that holds linear light. */
  colorSpace?: 'srgb' | 'linear';
  /** Whether the target is multisampled. By default, only an antialiased canvas is. */
  antialiased?: boolean;
}

const NAMES: (keyof RenderOptions)[] = ['camera', 'pass', 'fog', 'sceneDepth', 'colorSpace', 'antialiased'];

export function checkRenderOptions(options: RenderOptions): void {
  checkOptionNames('RenderSystem', options, NAMES);
  checkChoice('pass', options.pass, ['solid', 'blended']);
  checkChoice('colorSpace', options.colorSpace, ['srgb', 'linear']);
  // regl would take a framebuffer too, and silently read its colour.
  if (options.sceneDepth && !('subimage' in Object(options.sceneDepth))) {
    throw new TypeError(
      'sceneDepth is not a regl texture. Give the texture that holds the depth of the scene.',
    );
  }
  if (!options.fog) return;
  const { color, near, far, density } = options.fog;
  checkNumbers('fog.color', color ?? null, 3);
  if (density !== undefined) return checkNumber('fog.density', density, 0);
  checkNumber('fog.near', near ?? null);
  checkNumber('fog.far', far ?? null);
  checkPositive('fog.far less fog.near', far - near);
}
