import type { World } from 'bitecs';
import { getImpostors } from '../../components/impostor.ts';
import type { Body } from '../../components/model.ts';
import bodyFrag from '../../shaders/impostors/body.frag.glsl?raw';
import bodyVert from '../../shaders/impostors/body.vert.glsl?raw';
import dynamicFrag from '../../shaders/impostors/dynamic.frag.glsl?raw';
import dynamicVert from '../../shaders/impostors/dynamic.vert.glsl?raw';
import { type Gpu, release } from '../render/gpu.ts';
import type { Painter } from '../render/painters.ts';
import { createTable, tableUniforms } from '../render/table.ts';
import { bodyUniforms } from './body-uniforms.ts';
import { type CellAtlas, createCellAtlas, drawCell } from './cell-atlas.ts';
import { createDrawMeshes } from './draw-meshes.ts';
import type { Banks } from './fit-quads.ts';
import { type GpuBody, type GpuPart, uploadBody } from './gpu-body.ts';
import { getPlan } from './plan-cells.ts';

/** Draws all that needs a model's meshes: the near entities, and the cells of dynamic impostors. */
export function createDynamicPainter(gpu: Gpu, world: World, banks: Banks): Painter {
  const impostors = getImpostors(world);
  const bodies = new Map<Body, GpuBody>();
  let atlas: CellAtlas | undefined;

  function partsOf(body: Body): GpuPart[] {
    if (!bodies.has(body)) bodies.set(body, uploadBody(gpu, body));
    return (bodies.get(body) as GpuBody).parts;
  }

  function prepare(): void {
    for (const cell of impostors.everDynamic ? getPlan(world).shown : []) {
      atlas ??= createCellAtlas(gpu, impostors.settings.atlasSize);
      if (!atlas.drawn.has(cell)) drawCell(gpu, atlas, cell, partsOf(cell.body));
    }
    for (const [body, uploaded] of bodies) {
      if (impostors.bySlot.some((species) => species?.body === body)) continue;
      release(gpu, uploaded);
      bodies.delete(body);
    }
  }

  // A quad that its mesh has replaced is still in a draw, so the samplers need some texture before any cell exists.
  const blank = createTable(gpu);
  return {
    vert: `${bodyVert}\n${dynamicVert}`,
    frag: `${bodyFrag}\n${dynamicFrag}`,
    uniforms: {
      ...bodyUniforms(impostors),
      ...tableUniforms('cells', () => atlas?.table ?? blank),
      colors: () => atlas?.targets.color ?? blank.texture,
      surfaces: () => atlas?.targets.surface ?? blank.texture,
    },
    defines: () => ({ EXTRAS: 1 }),
    prepare,
    drawSolid: createDrawMeshes(gpu, impostors, banks, partsOf),
  };
}
