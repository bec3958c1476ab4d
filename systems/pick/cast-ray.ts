import type { EntityId, World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { getStores } from '../../components/world-state.ts';
import { CENTRE, ON_TOP, type Quads, RECORD, RIGHT, UP, writesDepth } from '../billboard/quads.ts';
import { FAR_PLANE, NEAR_PLANE, type View } from '../billboard/view.ts';
import { visitQuads } from '../billboard/visit-quads.ts';
import { createSurfaceTest } from './surface.ts';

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

interface Candidate extends Hit {
  group: number;
  key: number;
}

/** Depths closer than this share of their size are one depth, as they are to a depth buffer. */
const SAME_DEPTH = 1e-6;
/** Rays that a host unprojects in float32 miss the eye by about this much. */
const THROUGH_EYE = 1e-3;

export function castRay(world: World, view: View, ray: Ray, layers: number, minAlpha: number): Hit | null {
  const { origin, direction } = ray;
  const { planes } = view;
  const { sortBias } = getStores(world).BlendMode;
  const stops = createSurfaceTest(world, view, layers, minAlpha);
  const seesAsCamera = isLineOfSight(ray, view);
  const candidates: Candidate[] = [];
  let nearestSolid = Infinity;

  function consider(quads: Quads, index: number, distance: number, u: number, v: number): void {
    const point = vec3.scaleAndAdd([], origin, direction, distance);
    const isClipped = (plane: number): boolean =>
      vec3.dot(point, planes.subarray(plane)) + planes[plane + 3] < 0;
    if (isClipped(NEAR_PLANE) || isClipped(FAR_PLANE) || !stops(quads, index, u, v)) return;
    const eid = quads.ids[index];
    // From elsewhere, the camera's order says nothing about what comes first.
    const key = seesAsCamera ? quads.keys[index] : Math.fround(distance - sortBias[eid]);
    if (writesDepth(quads.groups[index])) nearestSolid = Math.min(nearestSolid, distance);
    vec3.add(point, point, view.eye);
    candidates.push({
      eid,
      distance,
      uv: [u, v],
      point: point as Hit['point'],
      group: quads.groups[index],
      key,
    });
  }

  // biome-ignore format: two vectors
  const fromX = origin[0], fromY = origin[1], fromZ = origin[2], wayX = direction[0], wayY = direction[1], wayZ = direction[2];
  visitQuads(
    world,
    view,
    (quads) => intersect(quads, ray, consider),
    (x, y, z, radius, group) => {
      const along = (x - fromX) * wayX + (y - fromY) * wayY + (z - fromZ) * wayZ;
      if (!(group & ON_TOP) && along - radius > nearestSolid) return false;
      return (x - fromX) ** 2 + (y - fromY) ** 2 + (z - fromZ) ** 2 - along * along <= radius * radius;
    },
  );
  const front = frontMost(candidates);
  return front ? { eid: front.eid, distance: front.distance, uv: front.uv, point: front.point } : null;
}

function isLineOfSight({ origin, direction }: Ray, { orthographic, back }: View): boolean {
  const miss = vec3.length(vec3.cross([], orthographic ? back : origin, direction));
  return miss < THROUGH_EYE && vec3.dot(direction, back) < 0;
}

function intersect(
  quads: Quads,
  { origin, direction, start }: Ray,
  onHit: (quads: Quads, index: number, distance: number, u: number, v: number) => void,
): void {
  const { records, count } = quads;
  // biome-ignore format: two vectors
  const fromX = origin[0], fromY = origin[1], fromZ = origin[2], wayX = direction[0], wayY = direction[1], wayZ = direction[2];
  for (let index = 0, at = 0; index < count; index++, at += RECORD) {
    // biome-ignore format: a matrix
    const rightX = records[at + RIGHT], rightY = records[at + RIGHT + 1], rightZ = records[at + RIGHT + 2],
      upX = records[at + UP], upY = records[at + UP + 1], upZ = records[at + UP + 2],
      x = fromX - records[at + CENTRE], y = fromY - records[at + CENTRE + 1], z = fromZ - records[at + CENTRE + 2];
    // Möller and Trumbore's test, for a parallelogram about its centre. Nearly every quad fails its first half.
    const sideX = wayY * upZ - wayZ * upY;
    const sideY = wayZ * upX - wayX * upZ;
    const sideZ = wayX * upY - wayY * upX;
    const volume = rightX * sideX + rightY * sideY + rightZ * sideZ;
    const across = x * sideX + y * sideY + z * sideZ;
    if (Math.abs(across) * 2 > Math.abs(volume)) continue;
    const turnX = y * rightZ - z * rightY;
    const turnY = z * rightX - x * rightZ;
    const turnZ = x * rightY - y * rightX;
    const along = (wayX * turnX + wayY * turnY + wayZ * turnZ) / volume;
    const distance = (upX * turnX + upY * turnY + upZ * turnZ) / volume;
    if (Math.abs(along) <= 0.5 && distance >= start)
      onHit(quads, index, distance, across / volume + 0.5, along + 0.5);
  }
}

const isDrawnOver = (a: Candidate, b: Candidate): boolean =>
  a.key < b.key || (a.key === b.key && a.eid > b.eid);

const isBehind = (a: Candidate, b: Candidate): boolean =>
  a.distance - b.distance > SAME_DEPTH * Math.abs(b.distance);

/** As the picture is made: the nearest solid, then what blends in front of it, then what is on top. */
function frontMost(candidates: Candidate[]): Candidate | undefined {
  let solid: Candidate | undefined;
  for (const hit of candidates) {
    if (!writesDepth(hit.group)) continue;
    if (!solid || isBehind(solid, hit) || (!isBehind(hit, solid) && isDrawnOver(hit, solid))) solid = hit;
  }
  let blended: Candidate | undefined;
  let onTop: Candidate | undefined;
  for (const hit of candidates) {
    if (hit.group & ON_TOP) {
      if (!onTop || isDrawnOver(hit, onTop)) onTop = hit;
    } else if (!writesDepth(hit.group) && !(solid && isBehind(hit, solid))) {
      if (!blended || isDrawnOver(hit, blended)) blended = hit;
    }
  }
  return onTop ?? blended ?? solid;
}
