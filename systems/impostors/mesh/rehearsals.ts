import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import { BATCH, type Batches, KEY, pushBatch } from '../../queue/batches.ts';
import { getDrawList } from '../../queue/draw-list.ts';
import { batchSwitches } from '../../render/batch-inputs.ts';
import type { Gpu } from '../../render/gpu.ts';
import type { Drawing, Pipeline } from '../../render/pipelines.ts';
import { variantKey } from '../../render/surface-text.ts';
import { FLAT, shaderOf, showsImage, writesDepth } from '../../view/batch-key.ts';
import { hasOwnMesh } from './near-meshes.ts';

/**
 * An impostor changes shaders as the camera comes near, and a driver finishes compiling one only when it
 * first draws. So when a look is new, its other shaders each make a draw that shows nothing.
 */
export interface Rehearsals {
  /** Adds an empty batch to the view's draw list for each new look. */
  plan(drawing: Drawing, pipeline: Pipeline): void;
  /** Gives each look once: its shader's slot, and a species whose mesh can stand for all. */
  takeMeshes(drawing: Drawing): [shader: number, species: Species][];
}

function modelKeysOf({ fields, count }: Batches): number[] {
  const keys: number[] = [];
  for (let at = KEY; at < count * BATCH; at += BATCH) if (!showsImage(fields[at])) keys.push(fields[at]);
  return keys;
}

const mayShowMesh = (species: Species | undefined): boolean =>
  !!species && hasOwnMesh(species) && species.meshPixels < Infinity;

export function createRehearsals(gpu: Gpu): Rehearsals {
  const knownLooks = new Set<string>();
  const meshShaders = new Set<number>();
  /** As the last frame began. Undefined if that frame rehearsed, which makes variants of its own. */
  let variants: number | undefined;

  function plan(drawing: Drawing, pipeline: Pipeline): void {
    if (drawing.view.shadowsFor) return;
    // A look changes with more than its switches: a host's fog and lights, or new code for a shader.
    if (variants !== undefined && variants !== gpu.variants) knownLooks.clear();
    variants = gpu.variants;
    const { solid, blended } = getDrawList(drawing.view);
    for (const key of new Set([...modelKeysOf(solid), ...modelKeysOf(blended)])) {
      const look = (key | FLAT) + variantKey(batchSwitches(drawing, pipeline, key | FLAT));
      if (knownLooks.has(look)) continue;
      knownLooks.add(look);
      if (writesDepth(key)) pushBatch(solid, key ^ FLAT, 0, 0, false);
      meshShaders.add(shaderOf(key));
      variants = undefined;
    }
  }

  function takeMeshes({ world, view }: Drawing): [number, Species][] {
    const species =
      meshShaders.size > 0 && !view.shadowsFor && getSpeciesTable(world).bySlot.find(mayShowMesh);
    if (!species) return [];
    const shaders = [...meshShaders];
    meshShaders.clear();
    return shaders.map((shader) => [shader, species]);
  }

  return { plan, takeMeshes };
}
