import type { EntityId, World } from 'bitecs';
import { getResource } from '../ecs/world-state.ts';

/** Device pixels, from the bottom left as in GL. A canvas will do. */
export interface Viewport {
  width: number;
  height: number;
  x?: number;
  y?: number;
}

/** What ties a camera to this page. The host's objects are kept and read each tick; none of it is saved. */
interface CameraInputs {
  viewport?: Viewport;
  view?: ArrayLike<number>;
  projection?: ArrayLike<number>;
  pixelRatio?: number;
  /** The up that `target` aims with. */
  up?: number[];
}

const createCameraInputs = (): Map<EntityId, CameraInputs> => new Map();

export const getCameraInputs = (world: World): Map<EntityId, CameraInputs> =>
  getResource(world, createCameraInputs);

/** Device pixels per CSS pixel. Asking a canvas can force a layout, so only features that need it call this. */
export function getPixelRatio(world: World, camera: EntityId): number {
  const { pixelRatio, viewport } = getCameraInputs(world).get(camera) ?? {};
  if (pixelRatio) return pixelRatio;
  const { width = 0, clientWidth } = (viewport ?? {}) as Partial<HTMLCanvasElement>;
  return clientWidth && width ? width / clientWidth : 1;
}
