import type { World } from 'bitecs';
import { getResource } from '../../components/world-state.ts';
import type { Quads } from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';

/** The alpha, from 0 to 1, that a painter gives a quad at (u, v). (0, 0) is the quad's bottom left. */
export type Coverage = (quads: Quads, index: number, u: number, v: number, view: View) => number;

const createCoverages = (): Map<number, Coverage> => new Map();

export const getCoverages = (world: World): Map<number, Coverage> => getResource(world, createCoverages);

/** Lets picks pass through the clear parts of an added painter's quads. Without it, all of each quad is hit. */
export function setCoverage(world: World, bank: number, coverage: Coverage): void {
  getCoverages(world).set(bank, coverage);
}
