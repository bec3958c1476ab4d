import type { Texels } from './frames.ts';

export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** What a model's own `draw` is asked for. The target is bound and cleared, with depth test on and blending off. */
export interface ModelPass {
  /**
   * 'color': write the unlit sRGB colour with alpha 1.
   * 'surface': write `vec4(normal * 0.5 + 0.5, gl_FragCoord.z)`, with the unit normal in model space.
   * Discard the same fragments in both.
   */
  pass: 'color' | 'surface';
  /** From model space. */
  view: Float32Array;
  projection: Float32Array;
}

export interface ModelBounds {
  /** The box round the model and the ball about its middle, in model units. The rest is in units of `radius`. */
  min: number[];
  max: number[];
  centre: number[];
  radius: number;
  /** With `halfHeight`, an upright cylinder that holds the model too. */
  girth: number;
  halfHeight: number;
  /** How far from the cylinder's axis the model's lowest part reaches. */
  foot: number;
}

/** Floats per vertex of a Part: position, normal, texture coordinates with a dither seed, and colour with alpha. */
export const VERTEX = 13;
export const NORMAL = 3;
export const UV = 6;
export const SEED = 8;
export const VERTEX_COLOR = 9;

/** Triangles with one material, few enough for 16-bit indices. */
export interface Part {
  vertices: Float32Array;
  indices: Uint16Array;
  /** Premultiplied, with sides that are powers of two. */
  texels: Texels;
  wrap: Wrap[];
  nearest: boolean;
  /** 0 for an opaque part, unless it is translucent. */
  cutoff: number;
  /** Whether alpha is the share of pixels that it covers. */
  translucent: boolean;
  singleSided: boolean;
  bentNormals: boolean;
  /** Whether the vertices' colours are linear, rather than sRGB. */
  linearLight: boolean;
}

/** A model that has been checked and copied. Its space is the unit ball of its bounds. */
export interface LoadedModel {
  bounds: ModelBounds;
  /** Points whose convex hull holds the model: x, y, z. */
  outline: Float32Array;
  parts: Part[];
  /** In place of parts. */
  draw?: (pass: ModelPass) => void;
}

export const isTranslucent = ({ parts }: LoadedModel): boolean => parts.some((part) => part.translucent);

/** The share of a model's height that counts as its foot. */
const FOOT_HEIGHT = 0.1;

/** `points` are x, y, z in model space. */
export function measureBounds(points: ArrayLike<number>): ModelBounds {
  const least = [Infinity, Infinity, Infinity];
  const most = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < points.length; at++) {
    least[at % 3] = Math.min(least[at % 3], points[at]);
    most[at % 3] = Math.max(most[at % 3], points[at]);
  }
  const centre = least.map((low, axis) => (low + most[axis]) / 2);
  const halfHeight = most[1] - centre[1];
  let [radius, girth, foot] = [0, 0, 0];
  for (let at = 0; at < points.length; at += 3) {
    // biome-ignore format: three coordinates
    const x = points[at] - centre[0], y = points[at + 1] - centre[1], z = points[at + 2] - centre[2];
    const across = Math.sqrt(x * x + z * z);
    radius = Math.max(radius, Math.sqrt(across * across + y * y));
    girth = Math.max(girth, across);
    if (y <= halfHeight * (2 * FOOT_HEIGHT - 1)) foot = Math.max(foot, across);
  }
  return {
    min: least,
    max: most,
    centre,
    radius,
    girth: girth / radius,
    halfHeight: halfHeight / radius,
    foot: foot / radius,
  };
}
