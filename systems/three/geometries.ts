import type { World } from 'bitecs';
import {
  BufferAttribute,
  InstancedBufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
} from 'three';
import { NORMAL, type Part, UV, VERTEX, VERTEX_COLOR } from '../../components/resources/model.ts';
import { getSpeciesTable } from '../../components/resources/species.ts';
import { createRun } from '../render/batch-inputs.ts';
import type { Destroyable } from '../render/gpu.ts';

/** The vertices that three.js draws: a run of quads, and the parts of the models that have come near. */
export interface Geometries extends Destroyable {
  run: InstancedBufferGeometry;
  ofPart(part: Part): InstancedBufferGeometry;
  /** All of them, after freeing those of removed species. */
  list(): InstancedBufferGeometry[];
}

function createGeometry(indices: Uint16Array | Uint32Array): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.boundingSphere = new Sphere();
  return geometry.setIndex(new BufferAttribute(indices, 1));
}

function createPartGeometry({ vertices, indices }: Part): InstancedBufferGeometry {
  const buffer = new InterleavedBuffer(vertices, VERTEX);
  const from = (first: number, size: number): InterleavedBufferAttribute =>
    new InterleavedBufferAttribute(buffer, size, first);
  return createGeometry(indices)
    .setAttribute('vertexPosition', from(0, 3))
    .setAttribute('vertexNormal', from(NORMAL, 3))
    .setAttribute('vertexUv', from(UV, 3))
    .setAttribute('vertexColor', from(VERTEX_COLOR, 4));
}

export function createGeometries(world: World): Geometries {
  const { corners, indices } = createRun();
  const run = createGeometry(indices).setAttribute('corner', new BufferAttribute(corners, 3));
  const byPart = new Map<Part, InstancedBufferGeometry>();

  function ofPart(part: Part): InstancedBufferGeometry {
    if (!byPart.has(part)) byPart.set(part, createPartGeometry(part));
    return byPart.get(part) as InstancedBufferGeometry;
  }

  function list(): InstancedBufferGeometry[] {
    if (byPart.size === 0) return [run];
    const living = new Set(getSpeciesTable(world).bySlot.flatMap((species) => species?.model?.parts ?? []));
    for (const [part, geometry] of byPart) if (!living.has(part) && byPart.delete(part)) geometry.dispose();
    return [run, ...byPart.values()];
  }

  return {
    run,
    ofPart,
    list,
    destroy: () => [run, ...byPart.values()].forEach((geometry) => geometry.dispose()),
  };
}
