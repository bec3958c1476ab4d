import type { World } from 'bitecs';
import { getResource } from '../ecs/world-state.ts';
import type { FrameId } from './frames.ts';
import { createIdLookup, type IdLookup } from './id-lookup.ts';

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

interface DirectionTable {
  /** From a front frame's id to its ring. */
  places: IdLookup;
  /** Evenly spaced, from the front toward the entity's +x. */
  rings: Direction[][];
  /** The most that any direction multiplies a quad's reach by. */
  growth: number;
}

const createDirectionTable = (): DirectionTable => ({ places: createIdLookup(), rings: [], growth: 1 });

export const getDirectionTable = (world: World): DirectionTable => getResource(world, createDirectionTable);
