import type { World } from 'bitecs';
import { getResource } from '../ecs/world-state.ts';
import { areAlike, type FrameId, type FrameTable, getFrameTable, idsOf } from './frames.ts';
import { createIdLookup, type IdLookup, setLookup } from './id-lookup.ts';
import { dropUnneeded, sweepInterval } from './spares.ts';

/** What is shown in place of a front frame from one direction. */
export interface Direction {
  frame: FrameId;
  /** Its size over the front frame's. A negative width mirrors it. */
  across: number;
  along: number;
  /** Its pivot less the front frame's. */
  pivotX: number;
  pivotY: number;
  /** Whether any of those four changes the quad. */
  differs: boolean;
}

/** Evenly spaced, from the front toward the entity's +x. */
export type Ring = Direction[];

interface DirectionTable {
  frames: FrameTable;
  /** The one that was given longest ago comes first. */
  byFront: Map<FrameId, Ring>;
  /** From a front frame's id to its place in `rings`, which keeps replaced ones until the next sweep. */
  places: IdLookup;
  rings: Ring[];
  /** By frame: the rings that show it. */
  showing: Map<FrameId, Ring[]>;
  /** How many rings may be stored before those whose front is gone are dropped. */
  untilSweep: number;
  /** The most that any direction multiplies a quad's reach by. */
  growth: number;
  onGrowth?: () => void;
}

function createDirectionTable(world: World): DirectionTable {
  const frames = getFrameTable(world);
  const table = { frames, byFront: new Map(), ...createIndex(), untilSweep: sweepInterval(0), growth: 1 };
  // A frame may come back, or be replaced, in another shape.
  frames.watchers.push(({ id }) => table.showing.get(id)?.forEach((ring) => measure(table, ring)));
  return table;
}

const createIndex = (): Pick<DirectionTable, 'places' | 'rings' | 'showing'> => ({
  places: createIdLookup(),
  rings: [],
  showing: new Map(),
});

export const getDirectionTable = (world: World): DirectionTable => getResource(world, createDirectionTable);

export function createDirection(frame: FrameId, mirrored: boolean): Direction {
  return { frame, across: mirrored ? -1 : 1, along: 1, pivotX: 0, pivotY: 0, differs: mirrored };
}

/** Takes the place of any ring with the same front. */
export function storeRing(table: DirectionTable, ring: Ring): void {
  table.byFront.delete(ring[0].frame);
  table.byFront.set(ring[0].frame, ring);
  index(table, ring);
  measure(table, ring);
  if (--table.untilSweep > 0) return;
  dropUnneeded(table.byFront, ([front]) => table.frames.byId.has(front.frame));
  Object.assign(table, createIndex(), { untilSweep: sweepInterval(table.byFront.size) });
  for (const each of table.byFront.values()) index(table, each);
}

function index({ frames, places, rings, showing }: DirectionTable, ring: Ring): void {
  const front = ring[0].frame;
  for (const id of idsOf(frames.byId.get(front) ?? { id: front })) setLookup(places, id, rings.length);
  rings.push(ring);
  for (const frame of new Set(ring.map((direction) => direction.frame))) {
    if (!showing.get(frame)?.push(ring)) showing.set(frame, [ring]);
  }
}

function measure(table: DirectionTable, ring: Ring): void {
  const { byId } = table.frames;
  const front = byId.get(ring[0].frame);
  for (const direction of ring) {
    const view = byId.get(direction.frame);
    if (!front || !view) continue;
    const across = view.width / front.width;
    direction.across = Math.sign(direction.across) * across;
    direction.along = view.height / front.height;
    direction.pivotX = view.pivot[0] - front.pivot[0];
    direction.pivotY = view.pivot[1] - front.pivot[1];
    direction.differs = direction.across < 0 || !areAlike(front, view);
    const shift = 1 + 2 * Math.max(Math.abs(direction.pivotX), Math.abs(direction.pivotY));
    const growth = Math.max(across, direction.along) * shift;
    if (growth <= table.growth) continue;
    table.growth = growth;
    table.onGrowth?.();
  }
}
