import type { EntityId, World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { getTickContext } from '../billboard/place.ts';
import { visitQuads } from '../billboard/visit-quads.ts';
import {
  BANK_SHIFT,
  CENTRE,
  ON_TOP,
  type Quads,
  RECORD,
  RIGHT,
  SOLID,
  UP,
  writesDepth,
} from '../view/quads.ts';
import { FAR_PLANE, NEAR_PLANE, type View } from '../view/view.ts';
import { ballEntry, crossBalls } from './cross-balls.ts';
import { crossQuads } from './cross-quads.ts';
import { frontMost, type Layer } from './front-most.ts';
import { alphaStops, pickablePart, stopsAt } from './surface.ts';
import { type Crossing, getVolumes, type Probe } from './volumes.ts';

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

export function castRay(world: World, view: View, ray: Ray, layers: number, minAlpha: number): Hit | null {
  const context = getTickContext(world);
  const volumes = getVolumes(world);
  const hasVolumes = volumes.some(Boolean);
  const probe = createProbe(ray, view);
  const candidates: (Hit & Layer)[] = [];
  let nearestSolid = Infinity;
  const isCovered = (entry: number, group: number): boolean => !(group & ON_TOP) && entry > nearestSolid;

  function keep(quads: Quads, index: number, { distance, drawnAt, alpha }: Crossing, uv: Hit['uv']): void {
    const eid = quads.ids[index];
    const group = alpha === undefined ? SOLID : quads.groups[index];
    // From elsewhere, the camera's order says nothing about what comes first.
    const key = probe.seesAsCamera
      ? quads.keys[index]
      : Math.fround(distance - context.stores.BlendMode.sortBias[eid]);
    if (writesDepth(group)) nearestSolid = Math.min(nearestSolid, drawnAt);
    const point = vec3.add([], pointOn(ray, distance), view.eye) as Hit['point'];
    candidates.push({ eid, distance, uv, point, drawnAt, group, key });
  }

  function considerQuad(quads: Quads, index: number, distance: number, u: number, v: number): void {
    if (volumes[quads.groups[index] >> BANK_SHIFT] || !probe.reaches(distance)) return;
    const part = pickablePart(quads, index, layers, context);
    if (part && stopsAt(quads, index, part, u, v, context, minAlpha))
      keep(quads, index, { distance, drawnAt: distance, alpha: 1 }, [u, v]);
  }

  function considerVolumes(quads: Quads): void {
    for (const { index, volume, entry } of crossBalls(quads, probe, volumes)) {
      if (isCovered(entry, quads.groups[index]) || !pickablePart(quads, index, layers, context)) continue;
      const crossing = volume.trace(quads, index, probe);
      if (crossing && (crossing.alpha === undefined || alphaStops(quads, index, crossing.alpha, minAlpha)))
        keep(quads, index, crossing, placeOnQuad(quads, index, pointOn(ray, crossing.distance)));
    }
  }

  visitQuads(
    world,
    view,
    (quads) => {
      crossQuads(quads, probe, considerQuad);
      if (hasVolumes) considerVolumes(quads);
    },
    (x, y, z, radius, group) => {
      const entry = ballEntry(probe, x, y, z, radius);
      return entry < Infinity && !isCovered(entry, group);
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
