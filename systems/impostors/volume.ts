import { vec3 } from 'gl-matrix';
import type { Impostors, Species } from '../../components/impostor.ts';
import type { Body, Bounds } from '../../components/model.ts';
import { CENTRE, EXTRAS, type Quads, RECORD } from '../billboard/quads.ts';
import type { Crossing, Probe, Volume } from '../pick/volumes.ts';
import { ballRadius, CLOSENESS, intoBody, type Line, writeLook } from './body-space.ts';
import { MESH_SHARE } from './fit-quads.ts';
import { bodyInBounds, speciesOf } from './near-meshes.ts';
import { distanceToPlane, traceBake, traceBakeAsDrawn } from './trace-bake.ts';
import { traceBody } from './trace-mesh.ts';

/** Picks go by what is drawn: the mesh, the impostor, or during their cross-fade either. */
export function createVolume(impostors: Impostors): Volume {
  const shareOf = ({ extras }: Quads, index: number): number => extras[index * EXTRAS + MESH_SHARE];

  function radius(quads: Quads, index: number): number {
    const species = shareOf(quads, index) > 0 ? speciesOf(impostors, quads.ids[index]) : undefined;
    return ballRadius(quads, index) * (species?.body ? reachOfMesh(species) : 1);
  }

  function trace(quads: Quads, index: number, probe: Probe): Crossing | undefined {
    const species = speciesOf(impostors, quads.ids[index]);
    if (!species) return undefined;
    const line = { origin: new Float64Array(3), direction: new Float64Array(3) };
    const centre = quads.records.subarray(index * RECORD + CENTRE);
    intoBody(line.origin, 0, quads, index, vec3.subtract([], probe.origin, centre));
    intoBody(line.direction, 0, quads, index, probe.direction);

    const share = shareOf(quads, index);
    if (share > 0 && species.body?.parts.length) {
      const distance = traceModel(species, line, probe);
      if (distance < Infinity) return { distance, drawnAt: distance };
      if (share === 1) return undefined;
    }
    // Of a mesh that only the host has, the impostor is all that is known.
    if (!probe.seesAsCamera || share === 1) return traceInSpace(species, line, probe);
    const sight = new Float64Array(4);
    writeLook(sight, 0, probe.view, quads, index);
    return traceAsDrawn(species, line, probe, [sight[0], sight[1], sight[2]], sight[CLOSENESS]);
  }

  return { radius, trace };
}

/** A mesh may be larger than the bake beside it. */
function reachOfMesh(species: Species): number {
  const [x, y, z, radius] = bodyInBounds(species);
  return Math.max(Math.hypot(x, y, z) + radius, 1);
}

function traceModel(species: Species, line: Line, { reaches }: Probe): number {
  const inBounds = bodyInBounds(species);
  const origin = line.origin.map((part, axis) => (part - inBounds[axis]) / inBounds[3]);
  const direction = line.direction.map((part) => part / inBounds[3]);
  return traceBody(species.body as Body, { origin, direction }, reaches);
}

function traceInSpace(species: Species, line: Line, probe: Probe): Crossing | undefined {
  const { bake, dynamic } = species;
  const { distance, alpha } =
    bake && !dynamic ? traceBake(bake, line) : { distance: traceModel(species, line, probe), alpha: 1 };
  return distance < Infinity && probe.reaches(distance) ? { distance, drawnAt: distance, alpha } : undefined;
}

/** A dynamic impostor's picture is on the GPU alone, so its model stands in for it. */
function traceAsDrawn(
  species: Species,
  line: Line,
  probe: Probe,
  look: number[],
  closeness: number,
): Crossing | undefined {
  const { bake, dynamic, bounds } = species;
  const slide = slideOf(bounds, look);
  const drawnAt = distanceToPlane(line, look, slide);
  if (!probe.reaches(drawnAt)) return undefined;
  if (dynamic || !bake) {
    const crossing = traceInSpace(species, line, probe);
    return crossing && { ...crossing, drawnAt };
  }
  const { distance, alpha } = traceBakeAsDrawn(bake, line, look, closeness, slide);
  // From inside the model, the picture shows surfaces that lie behind the eye.
  return { distance: probe.reaches(distance) ? distance : drawnAt, drawnAt, alpha };
}

/** How far toward the eye `emitBodyCorner` in body.vert.glsl puts the quad. */
const slideOf = ({ foot, halfHeight }: Bounds, [x, y, z]: number[]): number =>
  Math.max(foot * Math.hypot(x, z) - halfHeight * Math.max(y, 0), 0);
