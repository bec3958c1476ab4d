import type { World } from 'bitecs';
import { type BillboardStore, createBillboardStore } from './billboard.ts';
import { type BlendModeStore, createBlendModeStore } from './blend-mode.ts';
import { type CameraStore, createCameraStore } from './camera.ts';
import { staggeredColumns } from './ecs/columns.ts';
import { getState } from './ecs/world-state.ts';
import { createTransformStore, type TransformStore } from './transform.ts';

/** The components that every world has. */
export interface Stores {
  Transform: TransformStore;
  Billboard: BillboardStore;
  BlendMode: BlendModeStore;
  Camera: CameraStore;
  /** A tag: the entity's fields stay as they are until the next `touch`. */
  Static: object;
}

export function createStores(capacity: number, hostColumns: Partial<TransformStore>): Stores {
  const column = staggeredColumns(capacity);
  return {
    Transform: createTransformStore(capacity, hostColumns, column),
    Billboard: createBillboardStore(column),
    BlendMode: createBlendModeStore(column),
    Camera: createCameraStore(capacity),
    Static: {},
  };
}

/** `setupBillboards` files them among the world's resources. */
export const getStores = (world: World): Stores => getState(world).resources.get(createStores) as Stores;
