import type { World } from 'bitecs';
import { createBillboardStore } from '../../components/billboard.ts';
import { createBlendModeStore } from '../../components/blend-mode.ts';
import { createCameraStore } from '../../components/camera.ts';
import { checkInteger, checkOptionNames } from '../../components/ecs/checks.ts';
import { staggeredColumns } from '../../components/ecs/columns.ts';
import { BILLBOARD, POSITION, STATIC, trackFlag } from '../../components/ecs/entity-flags.ts';
import { registerStore } from '../../components/ecs/store.ts';
import {
  MAX_CAPACITY,
  STATE,
  type StatefulWorld,
  type Stores,
  type WorldState,
} from '../../components/ecs/world-state.ts';
import { createTransformStore, type FloatColumn, type TransformStore } from '../../components/transform.ts';

/** The game's own columns, read in place and never reset. Rotation and scale may be left out. */
export interface HostTransform extends Partial<TransformStore> {
  x: FloatColumn;
  y: FloatColumn;
  z: FloatColumn;
  /** The game's component that says an entity has a position. */
  component: object;
}

export interface SetupOptions {
  /** Entity ids must stay below this. */
  capacity: number;
  transform?: HostTransform;
}

export interface BillboardSetup extends Stores {
  /** Frees the stores, images and observers, and the GL objects of every RenderSystem of this world. */
  destroy: () => void;
}

export function setupBillboards(world: World, options: SetupOptions): BillboardSetup {
  if (STATE in world) throw new Error('This world is set up already. Get its stores with getStores(world).');
  checkOptionNames('setupBillboards', options, ['capacity', 'transform']);
  checkInteger('capacity', options?.capacity ?? null, 2, MAX_CAPACITY);
  const { capacity, transform } = options;
  const { component, ...hostColumns } = transform ?? {};
  const column = staggeredColumns(capacity);
  const stores: Stores = {
    Transform: createTransformStore(capacity, hostColumns, column),
    Billboard: createBillboardStore(column),
    BlendMode: createBlendModeStore(column),
    Camera: createCameraStore(capacity),
    Static: {},
  };
  if (transform) checkHostTransform(transform, Object.keys(stores.Transform), capacity);

  const positionComponent = component ?? stores.Transform;
  const state: WorldState = {
    capacity,
    stores,
    positionComponent,
    resources: new Map(),
    cleanUps: new Set(),
  };
  Object.defineProperty(world, STATE, { value: state, configurable: true });
  for (const store of Object.values(stores)) registerStore(world, store, Object.values(hostColumns));
  trackFlag(world, stores.Billboard, BILLBOARD);
  trackFlag(world, stores.Static, STATIC);
  trackFlag(world, positionComponent, POSITION);

  function destroy(): void {
    if ((world as StatefulWorld)[STATE] !== state) return;
    for (const cleanUp of [...state.cleanUps].reverse()) cleanUp();
    delete (world as StatefulWorld)[STATE];
  }
  // Not enumerable, so that Object.values gives a list of components for a serializer.
  return Object.defineProperty({ ...stores }, 'destroy', { value: destroy }) as BillboardSetup;
}

function checkHostTransform(transform: HostTransform, names: string[], capacity: number): void {
  checkOptionNames('transform', transform, ['component', ...names]);
  if (!transform.component)
    throw new TypeError("transform has no component. Give the game's position component.");
  const turns = names.some((name) => name.startsWith('rotation') && name in transform);
  for (const name of names) {
    const column = transform[name as keyof TransformStore];
    const required = name.length === 1 || (turns && name.startsWith('rotation'));
    if (column === undefined && !required) continue;
    if (!(column instanceof Float32Array || column instanceof Float64Array) || column.length < capacity) {
      throw new TypeError(
        `transform.${name} must be a Float32Array or Float64Array of at least ${capacity} numbers.`,
      );
    }
  }
}
