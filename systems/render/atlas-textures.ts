import type { Texture2D, Texture2DOptions } from 'regl';
import { grown } from '../../components/ecs/grown.ts';
import { PAGES_PER_BANK, type Page } from '../../components/resources/atlas-space.ts';
import type { Frame, FrameTable, Texels } from '../../components/resources/frames.ts';
import imageFrag from '../../shaders/image.frag.glsl?raw';
import imageVert from '../../shaders/image.vert.glsl?raw';
import hingeFrag from '../../shaders/light/hinge.frag.glsl?raw';
import hingeVert from '../../shaders/light/hinge.vert.glsl?raw';
import { type Gpu, own, release } from './gpu.ts';
import { halve, padTo, spreadSteps } from './mipmaps.ts';
import type { Pipeline } from './pipelines.ts';
import { uploadRectangle } from './raw-texture.ts';
import { createTable, reserveTable, type Table, tableUniforms, writeTable } from './table.ts';

/** Floats per frame: its place on the page, its trim, how to sample it, and its spread. */
const FRAME_ROW = 16;

/** One renderer's copy of a world's images. */
interface AtlasTextures {
  frames: FrameTable;
  pages: Map<Page, Texture2D>;
  table: Table;
  rows: Float32Array;
  /** The slots that have changed. */
  queue: Set<number>;
  anyNearest: boolean;
  anyNormals: boolean;
}

export function createAtlasTextures(gpu: Gpu, frames: FrameTable): AtlasTextures {
  const queue = new Set(frames.bySlot.keys());
  frames.uploadQueues.add(queue);
  own(gpu, { destroy: () => frames.uploadQueues.delete(queue) });
  return {
    frames,
    pages: new Map(),
    table: createTable(gpu),
    rows: new Float32Array(0),
    queue,
    anyNearest: false,
    anyNormals: false,
  };
}

/** Uploads what has changed: each image's own rect, at every level, and nothing of its neighbours. */
export function uploadFrames(gpu: Gpu, atlas: AtlasTextures): void {
  const { frames, pages, table, queue } = atlas;
  if (queue.size === 0) return;
  for (const [page, texture] of pages) {
    if (frames.space.pages[page.index] === page && texture.width === page.size) continue;
    release(gpu, texture);
    pages.delete(page);
    // A page that has grown is filled anew.
    for (const frame of frames.bySlot) if (frame?.rect.shelf.page === page) queue.add(frame.slot);
  }
  const slots = frames.bySlot.length;
  if (atlas.rows.length < slots * FRAME_ROW) atlas.rows = grown(atlas.rows, slots * 2 * FRAME_ROW);
  const wholeTable = reserveTable(gpu, table, slots * 4, 2) || queue.size > slots / 8;
  for (const slot of queue) {
    const frame = frames.bySlot[slot];
    const row = atlas.rows.subarray(slot * FRAME_ROW, (slot + 1) * FRAME_ROW);
    if (frame) row.set(uploadFrame(gpu, atlas, frame));
    else row.fill(0);
    if (!wholeTable) writeTable(gpu, table, row, 4, slot * 4);
  }
  if (wholeTable) writeTable(gpu, table, atlas.rows, slots * 4);
  queue.clear();
}

/** Returns the frame's row of the table. */
function uploadFrame(
  gpu: Gpu,
  atlas: AtlasTextures,
  { rect, texels, normals, trim, nearest }: Frame,
): number[] {
  const { x } = rect;
  const halfWidth = rect.width / 2;
  // No level may mix the image with its normal map.
  const maxLevel = normals ? Math.min(rect.maxLevel, Math.log2(halfWidth & -halfWidth)) : rect.maxLevel;
  const { y, page } = rect.shelf;
  const texture = atlas.pages.get(page) ?? createPage(gpu, page.size);
  atlas.pages.set(page, texture);
  atlas.anyNearest ||= nearest;
  atlas.anyNormals ||= !!normals;

  function upload(image: Texels, left: number): Texels[] {
    const levels = [padTo(image, normals ? halfWidth : rect.width, rect.height)];
    while (levels.length <= maxLevel) levels.push(halve(levels[levels.length - 1]));
    levels.forEach(({ data, width, height }, level) => {
      uploadRectangle(gpu, texture, data, [left >> level, y >> level, width, height], level);
    });
    return levels;
  }
  const levels = upload(texels, x);
  if (normals) upload(normals, x + halfWidth);
  const sampling = [maxLevel, page.size, page.index % PAGES_PER_BANK, +nearest + (normals ? 2 : 0)];
  return [x, y, texels.width, texels.height, ...trim, ...sampling, ...spreadSteps(levels)];
}

function createPage(gpu: Gpu, size: number): Texture2D {
  // A list of empty levels, which regl's types don't know of. `true` would have the GPU filter a blank page.
  const mipmap = Array.from({ length: Math.log2(size) + 1 }, () => ({}));
  const options = {
    width: size,
    height: size,
    mipmap,
    min: 'linear mipmap linear',
    mag: 'linear',
    wrap: 'repeat',
  };
  return own(gpu, gpu.regl.texture(options as unknown as Texture2DOptions));
}

export function createImagePipeline(atlas: AtlasTextures, bank: number): Pipeline {
  const { pages } = atlas.frames.space;
  const firstPage = bank * PAGES_PER_BANK;
  const uniforms = tableUniforms('frames', () => atlas.table);
  for (let index = 0; index < PAGES_PER_BANK; index++) {
    // No quad reads a missing page, but its sampler still needs some texture.
    uniforms[`page${index}`] = () => atlas.pages.get(pages[firstPage + index] as Page) ?? atlas.table.texture;
  }
  function defines(): Record<string, number> {
    let used = PAGES_PER_BANK;
    while (used > 0 && !pages[firstPage + used - 1]) used--;
    return {
      PAGES: used > 4 ? 8 : used > 2 ? 4 : used,
      NEAREST: +atlas.anyNearest,
      NORMAL_MAPS: +atlas.anyNormals,
    };
  }
  return { vert: hingeVert + imageVert, frag: hingeFrag + imageFrag, uniforms, defines };
}
