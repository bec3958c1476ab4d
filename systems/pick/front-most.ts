import type { EntityId } from 'bitecs';
import { ON_TOP, writesDepth } from '../view/batch-key.ts';

export interface Layer {
  eid: EntityId;
  /** Along the ray, to where the depth test sees it. */
  drawnAt: number;
  batchKey: number;
  /** The first settles the order, and the second its ties. */
  sortKey: number;
  tieKey: number;
}

/** Depths closer than this share of their size are one depth, as they are to a depth buffer. */
const SAME_DEPTH = 1e-6;

const isDrawnOver = (a: Layer, b: Layer): boolean =>
  (a.sortKey - b.sortKey || a.tieKey - b.tieKey || b.eid - a.eid) < 0;

const isBehind = (a: Layer, b: Layer): boolean => a.drawnAt - b.drawnAt > SAME_DEPTH * Math.abs(b.drawnAt);

/** As the picture is made: the nearest solid, then what blends in front of it, then what is on top. */
export function frontMost<Candidate extends Layer>(candidates: Candidate[]): Candidate | undefined {
  let solid: Candidate | undefined;
  for (const hit of candidates) {
    if (!writesDepth(hit.batchKey)) continue;
    if (!solid || isBehind(solid, hit) || (!isBehind(hit, solid) && isDrawnOver(hit, solid))) solid = hit;
  }
  let blended: Candidate | undefined;
  let onTop: Candidate | undefined;
  for (const hit of candidates) {
    if (hit.batchKey & ON_TOP) {
      if (!onTop || isDrawnOver(hit, onTop)) onTop = hit;
    } else if (!writesDepth(hit.batchKey) && !(solid && isBehind(hit, solid))) {
      if (!blended || isDrawnOver(hit, blended)) blended = hit;
    }
  }
  return onTop ?? blended ?? solid;
}
