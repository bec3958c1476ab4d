import instanceText from '../../shaders/three/instance.vert.glsl?raw';
import { partInputs } from '../impostors/mesh/gpu-model.ts';
import { type MeshDraw, meshSource } from '../impostors/mesh/mesh-draws.ts';
import { INSTANCE, INSTANCE_ATTRIBUTES } from '../impostors/mesh/mesh-instances.ts';
import type { Gpu } from '../render/gpu.ts';
import type { Source } from '../render/surface-text.ts';
import { reserveTable, type Table, writeTable } from '../render/table.ts';
import type { Readers } from './uniforms.ts';

/** A view's impostors that show their meshes. Their instances lie in a table, so that one geometry serves every view. */
export interface NearMeshes {
  draws: MeshDraw[];
  table: Table;
  firstTexels: Map<MeshDraw, number>;
}

export function uploadNearMeshes(gpu: Gpu, table: Table, draws: MeshDraw[]): NearMeshes {
  const firstTexels = new Map<MeshDraw, number>();
  let texels = 0;
  for (const draw of draws) {
    firstTexels.set(draw, texels);
    texels += draw.instances.length / 4;
  }
  reserveTable(gpu, table, texels, 2);
  for (const [{ instances }, first] of firstTexels)
    writeTable(gpu, table, instances, instances.length / 4, first);
  return { draws, table, firstTexels };
}

/** The meshes' GLSL, with reads of the table in place of their attributes per instance. */
function readingTable({ vert, frag }: Source): Source {
  const declarations = new RegExp(`^attribute vec4 (${INSTANCE_ATTRIBUTES.join('|')})\\b.*$`, 'gm');
  const reads = INSTANCE_ATTRIBUTES.map((name, nth) => `${name} = instanceTexel(${nth});`);
  const variables = `vec4 ${INSTANCE_ATTRIBUTES.join()};\n#define READ_INSTANCE ${reads.join(' ')}`;
  return { vert: [instanceText, variables, vert.replace(declarations, '')].join('\n'), frag };
}

interface MeshInputs {
  source: Source;
  readers: Readers;
  /** Points the readers at one part of a draw. Returns its number of instances. */
  choose(draw: MeshDraw, part: number): number;
}

export function createMeshInputs(current: () => NearMeshes): MeshInputs {
  let chosen: { draw: MeshDraw; part: number };
  const ofPart = Object.entries(
    partInputs().uniforms as Record<string, (context: null, part: object) => unknown>,
  );
  return {
    source: readingTable(meshSource()),
    readers: {
      ...Object.fromEntries(
        ofPart.map(([name, read]) => [name, () => read(null, chosen.draw.parts[chosen.part])]),
      ),
      modelInBounds: () => chosen.draw.modelInBounds,
      instances: () => current().table.texture,
      instanceTexels: () => [current().firstTexels.get(chosen.draw), INSTANCE / 4],
    },
    choose(draw, part) {
      chosen = { draw, part };
      return draw.instances.length / INSTANCE;
    },
  };
}
