import { type EntityId, entityExists, type World } from 'bitecs';
import type { BillboardStore } from '../billboard.ts';
import type { BlendModeStore } from '../blend-mode.ts';
import type { CameraStore } from '../camera.ts';
import type { TransformStore } from '../transform.ts';
import { show } from './checks.ts';

export interface Stores {
  Transform: TransformStore;
  Billboard: BillboardStore;
  BlendMode: BlendModeStore;
  Camera: CameraStore;
  /** A tag: the entity's fields stay as they are until the next `touch`. */
  Static: object;
}

/** All that the module keeps for one world. It hangs on the world, so two worlds never meet. */
export interface WorldState {
  capacity: number;
  stores: Stores;
  /** The component that says an entity has a position: Transform, or the host's own. */
  positionComponent: object;
  resources: Map<unknown, unknown>;
  /** What `destroy` must undo. */
  cleanUps: Set<() => void>;
}

/** Ids and counts must stay exact in a shader's float32. */
export const MAX_CAPACITY = 2 ** 24;

export const STATE = /* @__PURE__ */ Symbol('billboards');

export type StatefulWorld = World & { [STATE]?: WorldState };

export function getState(world: World): WorldState {
  const state = (world as StatefulWorld)[STATE];
  if (!state)
    throw new Error('This world has no billboard stores. Call setupBillboards(world, { capacity }) first.');
  return state;
}

export function getStores(world: World): Stores {
  return getState(world).stores;
}

/** The world's one result of `create`, made on first use, so a feature costs nothing until then. */
export function getResource<Resource>(world: World, create: (world: World) => Resource): Resource {
  const { resources } = getState(world);
  if (!resources.has(create)) resources.set(create, create(world));
  return resources.get(create) as Resource;
}

export function checkFits(eid: EntityId, capacity: number): void {
  if (Number.isInteger(eid) && eid > 0 && eid < capacity) return;
  if (!Number.isInteger(eid) || eid < 1)
    throw new RangeError(`${show(eid)} is not an entity id. Get one from addEntity.`);
  throw new RangeError(
    `Entity ${eid} does not fit capacity ${capacity}. Raise it in setupBillboards. ` +
      'Versioned ids never fit: make the world without withVersioning.',
  );
}

export function checkEntity(world: World, eid: EntityId): void {
  checkFits(eid, getState(world).capacity);
  if (!entityExists(world, eid))
    throw new RangeError(`Entity ${eid} does not exist. Get one from addEntity.`);
}
