import { type EntityId, entityExists, isNested, Not, query, type World } from 'bitecs';
import { show } from './checks.ts';

/** All that the module keeps for one world. It hangs on the world, so two worlds never meet. */
export interface WorldState {
  capacity: number;
  /** The component that says an entity has a position: Transform, or the host's own. */
  positionComponent: object;
  hostComponent: object | undefined;
  resources: Map<unknown, unknown>;
  /** What `destroy` must undo. */
  cleanUps: Set<() => void>;
  /** False once bitecs has reset or deleted the world, which drops our observers without a word. */
  isCurrent: () => boolean;
}

/** Ids and counts must stay exact in a shader's float32. */
export const MAX_CAPACITY = 2 ** 24;

/** A tag that no entity ever has. */
export const NEVER = {};
export const ANY_ENTITY = /* @__PURE__ */ Not(NEVER);

export const STATE = /* @__PURE__ */ Symbol('billboards');

export type StatefulWorld = World & { [STATE]?: WorldState };

/** A query gives the same live list each time, until the world forgets its queries. */
export function watchForReset(world: World): () => boolean {
  const ask = (): unknown => query(world, [NEVER], isNested);
  const first = ask();
  return () => {
    try {
      return ask() === first;
    } catch {
      // Every bitecs call throws on a deleted world.
      return false;
    }
  };
}

export function getState(world: World): WorldState {
  const state = (world as StatefulWorld)[STATE];
  if (!state) throw new Error('This world has no billboard stores. Call setupBillboards(world) first.');
  return state;
}

export function checkCurrent(world: World): void {
  if (getState(world).isCurrent()) return;
  throw new Error(
    'This world was reset or deleted after setupBillboards. Call that again, and make new systems. ' +
      'To keep the images and systems, remove the entities instead.',
  );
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
