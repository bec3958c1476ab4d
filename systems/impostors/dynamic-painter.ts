import type { World } from 'bitecs';
import { getImpostors } from '../../components/impostor.ts';
import type { Body } from '../../components/model.ts';
import bodyFrag from '../../shaders/impostors/body.frag.glsl?raw';
import bodyVert from '../../shaders/impostors/body.vert.glsl?raw';
import dynamicFrag from '../../shaders/impostors/dynamic.frag.glsl?raw';
import dynamicVert from '../../shaders/impostors/dynamic.vert.glsl?raw';
import { type Gpu, release } from '../render/gpu.ts';
import type { Painter } from '../render/painters.ts';
import { createTable, reserveTable, type Table, tableUniforms, writeTable } from '../render/table.ts';
import { bodyUniforms } from './body-uniforms.ts';
import { type Capture, createCapture, createTarget, type Targets } from './capture.ts';
import { type Cell, LEAST_CELL, largestCell } from './cells.ts';
import { createDrawMeshes } from './draw-meshes.ts';
import type { Banks } from './fit-quads.ts';
import { type GpuBody, type GpuPart, uploadBody } from './gpu-body.ts';
import { getPlan } from './plan-cells.ts';

/** One renderer's copy of the cells. */
interface CellAtlas {
  targets: Targets;
  capture: Capture;
  /** Four texels per cell, by id. */
  table: Table;
  drawn: WeakSet<Cell>;
}

function createCellAtlas(gpu: Gpu, size: number): CellAtlas {
  const targets = { color: createTarget(gpu, size), surface: createTarget(gpu, size) };
  const table = createTable(gpu);
  reserveTable(gpu, table, (size / LEAST_CELL) ** 2 * 4, 1);
  return { targets, capture: createCapture(gpu, targets, largestCell(size), 2), table, drawn: new WeakSet() };
}

function describeCell({ right, up, window, x, y, pixels, body }: Cell, size: number): Float32Array {
  const { foot, halfHeight } = body.bounds;
  return Float32Array.of(
    ...right,
    foot,
    ...up,
    halfHeight,
    ...window,
    x / size,
    y / size,
    pixels / size,
    pixels,
  );
}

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
    const { atlasSize } = impostors.settings;
    for (const cell of impostors.everDynamic ? getPlan(world).shown : []) {
      atlas ??= createCellAtlas(gpu, atlasSize);
      if (atlas.drawn.has(cell)) continue;
      atlas.capture(cell.body, partsOf(cell.body), cell, cell);
      writeTable(gpu, atlas.table, describeCell(cell, atlasSize), 4, cell.id * 4);
      atlas.drawn.add(cell);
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
