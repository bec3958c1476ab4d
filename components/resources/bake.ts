import { checkChoice, checkFlag, checkInteger } from '../ecs/checks.ts';
import type { ModelBounds } from './model.ts';

export interface BakeLayout {
  /** Views along each side of the atlas. */
  grid: number;
  /** The atlas's side in pixels. */
  size: number;
  /** Whether the views surround the model, or cover only its upper half. */
  sphere: boolean;
}

/** A model as seen from a grid of directions. Plain data, tied to no world and no GL context. */
export interface Bake extends BakeLayout {
  bounds: ModelBounds;
  /** What the height of the views' octahedron is multiplied by: below 1, they crowd toward the horizon. 1 if absent. */
  flattening?: number;
  /** Per view, row by row: the left, bottom, width and height that its tile shows, in units of the radius. */
  windows: number[];
  /** RGBA, bottom row first: sRGB colour times coverage, and coverage. */
  color: Uint8Array;
  /** The same: the normal (× 0.5 + 0.5) times coverage, and depth, which goes on past the silhouette. */
  surface: Uint8Array;
  /** One byte per texel: how far the model's back lies behind that depth. Bakes in format 1 have none. */
  thickness?: Uint8Array;
  /** Whether the model has panes, whose even, partial coverage must not be taken for an edge. */
  translucent?: boolean;
}

const SIZES = [64, 128, 256, 512, 1024, 2048, 4096];
const LEAST_VIEW_PIXELS = 8;

export const tileSize = ({ size, grid }: BakeLayout): number => Math.floor(size / grid);

/** Where a row of a view's tile starts in a bake's `color` and `surface`, in bytes. */
export function rowStart(layout: BakeLayout, view: number, row: number): number {
  const { grid, size } = layout;
  const pixels = tileSize(layout);
  return ((Math.floor(view / grid) * pixels + row) * size + (view % grid) * pixels) * 4;
}

export function checkLayout({ grid, size, sphere }: BakeLayout): void {
  checkChoice('size', size ?? null, SIZES);
  checkInteger(`With size ${size}, grid`, grid ?? null, 3, Math.min(size / LEAST_VIEW_PIXELS, 32));
  checkFlag('sphere', sphere ?? null);
}

export function checkBake(bake: Bake): void {
  const bytes = bake?.size * bake?.size * 4;
  const lengths = [
    bake?.color?.length,
    bake?.surface?.length,
    bake?.thickness ? bake.thickness.length * 4 : bytes,
  ];
  if (lengths.every((length) => length === bytes)) return;
  throw new TypeError('This is not a bake. Give the awaited result of bakeModel or loadBake.');
}
