import type { World } from 'bitecs';
import { checkInteger, checkOptionNames } from '../../components/ecs/checks.ts';
import { BILLBOARD, POSITION, STATIC, trackFlag } from '../../components/ecs/entity-flags.ts';
import { registerStore } from '../../components/ecs/store.ts';
import {
  MAX_CAPACITY,
  STATE,
  type StatefulWorld,
  type WorldState,
  watchForReset,
} from '../../components/ecs/world-state.ts';
import { createStores, type Stores } from '../../components/stores.ts';
import type { FloatColumn, TransformStore } from '../../components/transform.ts';

/** The game's own columns, read in place and never reset. Rotation and scale may be left out. */
export interface HostTransform extends Partial<TransformStore> {
  x: FloatColumn;
  y: FloatColumn;
  z: FloatColumn;
  /** The game's component that says an entity has a position. */
  component: object;
}

export interface SetupOptions {
  /** Entity ids must stay below this. Defaults to 131,072, or to the length of the columns in `transform`. */
  capacity?: number;
  transform?: HostTransform;
}

export interface BillboardSetup extends Stores {
  /** Frees the stores, images and observers, and the GL objects of every RenderSystem of this world. */
  destroy: () => void;
}

const DEFAULT_CAPACITY = 2 ** 17;

export function setupBillboards(world: World, options: SetupOptions = {}): BillboardSetup {
  const earlier = (world as StatefulWorld)[STATE];
  if (earlier?.isCurrent())
    throw new Error('This world is set up already. Get its stores with getStores(world).');
  checkOptionNames('setupBillboards', options, ['capacity', 'transform']);
  const { transform } = options ?? {};
  const { component, ...hostColumns } = transform ?? {};
  const capacity = options?.capacity ?? defaultCapacity(Object.values(hostColumns));
  checkInteger('capacity', capacity, 2, MAX_CAPACITY);
  const stores = createStores(capacity, hostColumns);
  if (transform) checkHostTransform(transform, Object.keys(stores.Transform), capacity);

  if (earlier) tearDown(world, earlier);
  const state: WorldState = {
    capacity,
    positionComponent: component ?? stores.Transform,
    hostComponent: component,
    resources: new Map([[createStores, stores]]),
    cleanUps: new Set(),
    isCurrent: watchForReset(world),
  };
  Object.defineProperty(world, STATE, { value: state, configurable: true });
  for (const store of Object.values(stores)) registerStore(world, store, Object.values(hostColumns));
  trackFlag(world, stores.Billboard, BILLBOARD);
  trackFlag(world, stores.Static, STATIC);
  trackFlag(world, state.positionComponent, POSITION);

  // Not enumerable, so that Object.values gives a list of components for a serializer.
  return Object.defineProperty({ ...stores }, 'destroy', {
    value: () => tearDown(world, state),
  }) as BillboardSetup;
}

function defaultCapacity(hostColumns: (FloatColumn | undefined)[]): number {
  // What is no column at all is left for checkHostTransform to name.
  const lengths = hostColumns.map((column) => column?.length ?? 0).filter((length) => length > 1);
  return lengths.length > 0 ? Math.min(MAX_CAPACITY, ...lengths) : DEFAULT_CAPACITY;
}

function tearDown(world: StatefulWorld, state: WorldState): void {
  if (world[STATE] !== state) return;
  for (const cleanUp of [...state.cleanUps].reverse()) cleanUp();
  delete world[STATE];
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
