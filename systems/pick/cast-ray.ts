import type { EntityId } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { ON_TOP, SOLID, writesDepth } from '../view/batch-key.ts';
import type { Quads } from '../view/quads.ts';
import { CENTRE, RECORD, RIGHT, UP } from '../view/record.ts';
import { FAR_PLANE, NEAR_PLANE, type View } from '../view/view.ts';
import { ballEntry, crossBalls } from './cross-balls.ts';
import { crossQuads } from './cross-quads.ts';
import { frontMost, type Layer } from './front-most.ts';
import { alphaStops, isPickable, pickableFrame, type Search, stopsAt } from './surface.ts';
import { visitLeaning } from './visit-leaning.ts';
import type { Crossing, Probe, Volume } from './volumes.ts';

export interface Hit {
  eid: EntityId;
  /** World units along the ray. For a pixel, from the eye, or from its plane if the lens is orthographic. */
  distance: number;
  /** On the untrimmed image, from (0, 0) at its bottom left, as a pivot is. */
  uv: [number, number];
  /** World space. */
  point: [number, number, number];
}

/** Relative to the view's eye. The direction has length 1, and hits nearer than `start` don't count. */
export interface Ray {
  origin: vec3;
  direction: vec3;
  start: number;
}

/** Rays that a host unprojects in float32 miss the eye by about this much. */
const THROUGH_EYE = 1e-3;

export function castRay(search: Search, ray: Ray, minAlpha: number): Hit | null {
  const { view, volume } = search;
  const probe = createProbe(ray, view);
  const candidates: (Hit & Layer)[] = [];
  let nearestSolid = Infinity;
  const isCovered = (entry: number, batchKey: number): boolean =>
    !(batchKey & ON_TOP) && entry > nearestSolid;

  function keep(quads: Quads, index: number, { distance, drawnAt, alpha }: Crossing, uv: Hit['uv']): void {
    const eid = quads.ids[index];
    const batchKey = alpha === undefined ? SOLID : quads.batchKeys[index];
    // From elsewhere, the camera's order says nothing about what comes first, but for quads at one spot.
    const tieKey = quads.sortKeys[index];
    const sortKey = probe.seesAsCamera ? tieKey : Math.fround(distance);
    if (writesDepth(batchKey)) nearestSolid = Math.min(nearestSolid, drawnAt);
    const point = vec3.add([], pointOn(ray, distance), view.eye) as Hit['point'];
    candidates.push({ eid, distance, uv, point, drawnAt, batchKey, sortKey, tieKey });
  }

  function considerQuad(quads: Quads, index: number, distance: number, u: number, v: number): void {
    const frame = probe.reaches(distance) && pickableFrame(quads, index, search);
    if (frame && stopsAt(quads, index, frame, u, v, minAlpha))
      keep(quads, index, { distance, drawnAt: distance, alpha: 1 }, [u, v]);
  }

  function considerModels(quads: Quads, volume: Volume): void {
    for (const { index, entry } of crossBalls(quads, probe, volume)) {
      if (isCovered(entry, quads.batchKeys[index]) || !isPickable(quads, index, search)) continue;
      const crossing = volume.trace(quads, index, probe);
      if (crossing && (crossing.alpha === undefined || alphaStops(quads, index, crossing.alpha, minAlpha)))
        keep(quads, index, crossing, placeOnQuad(quads, index, pointOn(ray, crossing.distance)));
    }
  }

  visitLeaning(
    search,
    (quads) => {
      crossQuads(quads, probe, considerQuad);
      if (volume) considerModels(quads, volume);
    },
    (x, y, z, radius, batchKey) => {
      const entry = ballEntry(probe, x, y, z, radius);
      return entry < Infinity && !isCovered(entry, batchKey);
    },
  );
  const front = frontMost(candidates);
  return front ? { eid: front.eid, distance: front.distance, uv: front.uv, point: front.point } : null;
}

const pointOn = ({ origin, direction }: Ray, distance: number): vec3 =>
  vec3.scaleAndAdd([], origin, direction, distance);

function createProbe(ray: Ray, view: View): Probe {
  const { planes } = view;
  const isClipped = (point: vec3): boolean =>
    [NEAR_PLANE, FAR_PLANE].some((plane) => vec3.dot(point, planes.subarray(plane)) + planes[plane + 3] < 0);
  return {
    origin: ray.origin,
    direction: ray.direction,
    view,
    seesAsCamera: isLineOfSight(ray, view),
    reaches: (distance) => distance >= ray.start && !isClipped(pointOn(ray, distance)),
  };
}

function isLineOfSight({ origin, direction }: Ray, { orthographic, back }: View): boolean {
  const miss = vec3.length(vec3.cross([], orthographic ? back : origin, direction));
  return miss < THROUGH_EYE && vec3.dot(direction, back) < 0;
}

/** The uv of the quad's point that is nearest to one in space. */
function placeOnQuad({ records }: Quads, index: number, point: vec3): Hit['uv'] {
  const column = (first: number): Float32Array => records.subarray(index * RECORD + first);
  const offset = vec3.subtract([], point, column(CENTRE));
  const along = (side: Float32Array): number => vec3.dot(offset, side) / vec3.squaredLength(side) + 0.5;
  return [along(column(RIGHT)), along(column(UP))];
}
