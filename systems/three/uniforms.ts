import type { Texture2D } from 'regl';
import { Color, ExternalTexture, type IUniform, LinearSRGBColorSpace } from 'three';
import { handleOf } from '../render/raw-texture.ts';

/** Uniforms as regl takes them. */
export type Readers = Record<string, (...args: never[]) => unknown>;

const externals = /* @__PURE__ */ new WeakMap<Texture2D, ExternalTexture>();

function externalOf(texture: Texture2D): ExternalTexture {
  if (!externals.has(texture)) externals.set(texture, new ExternalTexture(handleOf(texture)));
  return externals.get(texture) as ExternalTexture;
}

/** three.js asks only for those that its program uses, as it draws. */
export function toThreeUniforms(readers: Readers): Record<string, IUniform> {
  const entries = Object.entries(readers).map(([name, read]) => [
    name,
    {
      get value() {
        const value = read();
        // Of regl's values, only textures and framebuffers are functions.
        if (typeof value !== 'function') return value;
        return externalOf('color' in value ? (value.color as Texture2D[])[0] : (value as Texture2D));
      },
    },
  ]);
  return Object.fromEntries(entries);
}

/** A matrix by columns, from linear sRGB to whichever working space the game chose. */
export function workingFromSrgb(): number[] {
  const primary = new Color();
  return [0, 1, 2].flatMap((axis) =>
    primary.setRGB(+(axis === 0), +(axis === 1), +(axis === 2), LinearSRGBColorSpace).toArray(),
  );
}
