import { getSpeciesTable, type Species } from '../../../components/resources/species.ts';
import { BATCH, KEY, pushBatch } from '../../queue/batches.ts';
import { getDrawList } from '../../queue/draw-list.ts';
import { batchSwitches } from '../../render/batch-inputs.ts';
import type { Drawing, Pipeline } from '../../render/pipelines.ts';
import { variantKey } from '../../render/surface-text.ts';
import { FLAT, shaderOf, showsImage } from '../../view/batch-key.ts';

/**
 * A solid impostor changes shaders twice as the camera comes near, and a driver finishes compiling one only when it
 * first draws. So when a look is new, its other shaders each make a draw that shows nothing.
 */
export interface Rehearsals {
  /** Adds an empty batch to the view's draw list for each new look. */
  plan(drawing: Drawing, pipeline: Pipeline): void;
  /** Gives each look once: its shader's slot, and a species whose mesh can stand for all. */
  takeMeshes(drawing: Drawing): [shader: number, species: Species][];
}

const mayShowMesh = (species: Species | undefined): boolean =>
  !!species?.model?.parts.length &&
  !species.hostMesh &&
  (species.meshPixels < Infinity || species.meshRadii > 0);

export function createRehearsals(): Rehearsals {
  const knownLooks = new Set<string>();
  const meshShaders = new Set<number>();

  function plan(drawing: Drawing, pipeline: Pipeline): void {
    if (drawing.view.shadowsFor) return;
    const { solid } = getDrawList(drawing.view);
    for (let nth = 0, { count } = solid; nth < count; nth++) {
      const key = solid.fields[nth * BATCH + KEY];
      if (showsImage(key)) continue;
      const look = (key | FLAT) + variantKey(batchSwitches(drawing, pipeline, key | FLAT));
      if (knownLooks.has(look)) continue;
      knownLooks.add(look);
      pushBatch(solid, key ^ FLAT, 0, 0, false);
      meshShaders.add(shaderOf(key));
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
