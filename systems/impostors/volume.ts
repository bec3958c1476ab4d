import { vec3 } from 'gl-matrix';
import type { LoadedModel, ModelBounds } from '../../components/resources/model.ts';
import type { Species, SpeciesTable } from '../../components/resources/species.ts';
import type { Crossing, Probe, Volume } from '../pick/volumes.ts';
import type { Quads } from '../view/quads.ts';
import { CENTRE, RECORD } from '../view/record.ts';
import { distanceToPlane, traceBake, traceBakeAsDrawn } from './baked/trace-bake.ts';
import { modelInBounds } from './mesh/near-meshes.ts';
import { traceModel } from './mesh/trace-mesh.ts';
import { ballRadius, CLOSENESS, intoModel, type Line, leanModel, writeLook } from './model/model-space.ts';
import { meshShareOf, speciesOf } from './model/pose.ts';
import { depthShareOf } from './model/relief.ts';

/** Picks go by what is drawn: the mesh, the impostor, or during their cross-fade either. */
export function createVolume(table: SpeciesTable): Volume {
  function radius(quads: Quads, index: number): number {
    const species = meshShareOf(quads, index) > 0 ? speciesOf(table, quads, index) : undefined;
    const shear = quads.shears?.[index];
    const growth = shear ? 1 + Math.hypot(...shear) : 1;
    return ballRadius(quads, index) * growth * (species?.model ? reachOfMesh(species) : 1);
  }

  function trace(quads: Quads, index: number, probe: Probe): Crossing | undefined {
    const species = speciesOf(table, quads, index);
    if (!species) return undefined;
    const line = { origin: new Float64Array(3), direction: new Float64Array(3) };
    const centre = quads.records.subarray(index * RECORD + CENTRE);
    intoModel(line.origin, 0, quads, index, vec3.subtract([], probe.origin, centre));
    intoModel(line.direction, 0, quads, index, probe.direction);

    const share = meshShareOf(quads, index);
    if (share > 0 && species.model?.parts.length) {
      const distance = traceSpecies(species, line, probe);
      if (distance < Infinity) return { distance, drawnAt: distance };
      if (share === 1) return undefined;
    }
    // Of a mesh that only the host has, the impostor is all that is known.
    if (!probe.seesAsCamera || share === 1) return traceInSpace(species, line, probe);
    const sight = new Float64Array(4);
    writeLook(sight, 0, probe.view, quads, index);
    const crossing = traceAsDrawn(species, line, probe, [sight[0], sight[1], sight[2]], sight[CLOSENESS]);
    if (crossing)
      crossing.drawnAt += (crossing.distance - crossing.drawnAt) * depthShareOf(probe.view, quads, index);
    return crossing;
  }

  return { radius, lean: leanModel, trace };
}

/** A mesh may be larger than the bake beside it. */
function reachOfMesh(species: Species): number {
  const [x, y, z, radius] = modelInBounds(species);
  return Math.max(Math.hypot(x, y, z) + radius, 1);
}

function traceSpecies(species: Species, line: Line, { reaches }: Probe): number {
  const inBounds = modelInBounds(species);
  const origin = line.origin.map((part, axis) => (part - inBounds[axis]) / inBounds[3]);
  const direction = line.direction.map((part) => part / inBounds[3]);
  return traceModel(species.model as LoadedModel, { origin, direction }, reaches);
}

function traceInSpace(species: Species, line: Line, probe: Probe): Crossing | undefined {
  const { bake, dynamic } = species;
  const { distance, alpha } =
    bake && !dynamic ? traceBake(bake, line) : { distance: traceSpecies(species, line, probe), alpha: 1 };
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

/** How far toward the eye `emitModelCorner` in model.vert.glsl puts the quad. */
const slideOf = ({ foot, halfHeight }: ModelBounds, [x, y, z]: number[]): number =>
  Math.max(foot * Math.hypot(x, z) - halfHeight * Math.max(y, 0), 0);
