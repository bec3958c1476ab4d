import type { Texture2D, Texture2DOptions } from 'regl';
import { type Bake, tileSize } from '../../../components/resources/bake.ts';
import type { Species } from '../../../components/resources/species.ts';
import { type Gpu, own, release } from '../../render/gpu.ts';
import { uploadRectangle } from '../../render/raw-texture.ts';
import { createTable, fillTable, type Table } from '../../render/table.ts';
import { MIPMAPPED, mipChain } from '../mesh/gpu-model.ts';
import { captureAxes } from '../model/capture-view.ts';
import { packDepths, packNormals } from './pack-texels.ts';
import { viewDirection } from './view-grid.ts';

/** All of a world's bakes side by side, so that one draw can show any mix of them. */
interface AtlasLayout {
  width: number;
  height: number;
  places: Map<Bake, number[]>;
}

type BakeTextures = Record<'colors' | 'normals' | 'depths', Texture2D>;

interface BakeAtlas {
  layout: AtlasLayout;
  textures?: BakeTextures;
  /** Four texels per species, by slot, and then two per view. */
  table: Table;
}

const SPECIES_ROW = 16;
const VIEW_ROW = 8;

export const bakesOf = (bySlot: (Species | undefined)[]): Bake[] =>
  bySlot.flatMap((species) => species?.bake ?? []);

/** Squares whose sides are powers of two leave no gaps along a Z curve, if the larger go first. */
export function layOutBakes(bakes: Bake[]): AtlasLayout {
  const layout: AtlasLayout = { width: 0, height: 0, places: new Map() };
  let area = 0;
  for (const bake of [...new Set(bakes)].sort((a, b) => b.size - a.size)) {
    const place = [0, 0];
    for (let bit = 0; area >> bit > 0; bit++) place[bit & 1] |= ((area >> bit) & 1) << (bit >> 1);
    layout.places.set(bake, place);
    area += bake.size ** 2;
    const bits = Math.ceil(Math.log2(area));
    layout.width = 2 ** Math.ceil(bits / 2);
    layout.height = 2 ** Math.floor(bits / 2);
  }
  return layout;
}

export const createBakeAtlas = (gpu: Gpu): BakeAtlas => ({
  layout: layOutBakes([]),
  table: createTable(gpu),
});

/** Uploads the bakes that are new or have moved. */
export function updateBakeAtlas(gpu: Gpu, atlas: BakeAtlas, bySlot: (Species | undefined)[]): void {
  const layout = layOutBakes(bakesOf(bySlot));
  const { width, height } = layout;
  const { maxTextureSize } = gpu.regl.limits;
  if (width > maxTextureSize) {
    throw new RangeError(
      `The bakes need a texture ${width} px wide, and this GPU's limit is ${maxTextureSize}. Use fewer or smaller bakes.`,
    );
  }
  const resized = width !== atlas.layout.width || height !== atlas.layout.height;
  if (resized) {
    for (const texture of Object.values(atlas.textures ?? {})) release(gpu, texture);
    atlas.textures = width > 0 ? createTextures(gpu, layout) : undefined;
  }
  for (const [bake, place] of layout.places) {
    if (resized || atlas.layout.places.get(bake)?.join() !== place.join())
      uploadBake(gpu, atlas.textures as BakeTextures, bake, place);
  }
  atlas.layout = layout;
  const rows = describeBakes(bySlot, layout);
  fillTable(gpu, atlas.table, rows, rows.length / 4);
}

/** What `createTextures` takes: colours and normals with mips, and depths without. */
export const bakeAtlasBytes = ({ width, height }: AtlasLayout): number =>
  Math.round(width * height * (((4 + 2) * 4) / 3 + 2));

function createTextures(gpu: Gpu, { width, height }: AtlasLayout): BakeTextures {
  const create = (options: Texture2DOptions): Texture2D =>
    own(gpu, gpu.regl.texture({ width, height, ...options }));
  return {
    colors: create({ ...MIPMAPPED, wrap: 'repeat' }),
    normals: create({ ...MIPMAPPED, wrap: 'repeat', type: 'rgb5 a1' as Texture2DOptions['type'] }),
    depths: create({ format: 'luminance alpha', min: 'linear', mag: 'linear' }),
  };
}

function uploadBake(gpu: Gpu, textures: BakeTextures, bake: Bake, [x, y]: number[]): void {
  const { size } = bake;
  const [colors, surfaces] = [bake.color, bake.surface].map((data) =>
    mipChain({ width: size, height: size, data }),
  );
  colors.forEach((color, level) => {
    const rectangle = [x, y, size, size].map((length) => length >> level);
    uploadRectangle(gpu, textures.colors, color.data, rectangle, level);
    uploadRectangle(gpu, textures.normals, packNormals(color, surfaces[level]), rectangle, level);
  });
  uploadRectangle(gpu, textures.depths, packDepths(bake), [x, y, size, size]);
}

function describeBakes(
  bySlot: (Species | undefined)[],
  { width, height, places }: AtlasLayout,
): Float32Array {
  const rows: number[] = Array.from({ length: bySlot.length * SPECIES_ROW }, () => 0);
  for (const [bake, [x, y]] of places) {
    const pixels = tileSize(bake);
    const { girth, halfHeight, foot } = bake.bounds;
    const views = [
      rows.length / VIEW_ROW,
      bake.grid,
      (bake.sphere ? -1 : 1) * (bake.flattening ?? 1),
      pixels,
    ];
    const tile = [x / width, y / height, pixels / width, pixels / height];
    for (const species of bySlot)
      if (species?.bake === bake)
        rows.splice(
          species.slot * SPECIES_ROW,
          12,
          ...views,
          ...tile,
          girth,
          halfHeight,
          foot,
          +!!bake.translucent,
        );
    for (let view = 0; view < bake.grid ** 2; view++) rows.push(...tileFromModel(bake, view));
  }
  return Float32Array.from(rows);
}

/** Two rows of a matrix that takes a point of the unit ball to its place in a view's tile, from 0 to 1. */
export function tileFromModel(bake: Bake, view: number): number[] {
  const { right, up } = captureAxes(viewDirection(bake, view));
  const [left, bottom, width, height] = bake.windows.slice(view * 4, view * 4 + 4);
  return [...[...right, -left].map((part) => part / width), ...[...up, -bottom].map((part) => part / height)];
}
