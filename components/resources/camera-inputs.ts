import type { EntityId, World } from 'bitecs';
import { trackQuery } from '../ecs/tracked-query.ts';
import { getResource, getState } from '../ecs/world-state.ts';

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

function createCameraInputs(world: World): Map<EntityId, CameraInputs> {
  const inputs = new Map<EntityId, CameraInputs>();
  const { stores, positionComponent } = getState(world);
  const { faceToward } = stores.Camera;
  trackQuery(world, stores.Camera).onRemove.push((eid) => inputs.delete(eid));
  // Otherwise billboards would turn toward whatever gets that id next.
  trackQuery(world, positionComponent).onRemove.push((eid) => {
    for (const camera of inputs.keys()) if (faceToward[camera] === eid) faceToward[camera] = 0;
  });
  return inputs;
}

export const getCameraInputs = (world: World): Map<EntityId, CameraInputs> =>
  getResource(world, createCameraInputs);

/** Device pixels per CSS pixel. Asking a canvas can force a layout, so only features that need it call this. */
export function getPixelRatio(world: World, camera: EntityId): number {
  const { pixelRatio, viewport } = getCameraInputs(world).get(camera) ?? {};
  if (pixelRatio) return pixelRatio;
  const { width = 0, clientWidth } = (viewport ?? {}) as Partial<HTMLCanvasElement>;
  return clientWidth && width ? width / clientWidth : 1;
}
