import { Blend } from 'bitecs-billboards';
import { inject } from 'vitest';

/** One channel: the source's colour and alpha, and what is already there. */
type Formula = (source: number, alpha: number, behind: number) => number;

const FORMULAS: Record<Blend, Formula> = {
  [Blend.Opaque]: (source) => source,
  [Blend.Background]: (_source, _alpha, behind) => behind,
  [Blend.Add]: (source, _alpha, behind) => source + behind,
  [Blend.Alpha]: (source, alpha, behind) => source * alpha + behind * (1 - alpha),
  [Blend.Brighten]: (source, alpha, behind) => source * alpha + behind,
  [Blend.Modulate]: (source, _alpha, behind) => behind * source,
  [Blend.Darken]: (_source, alpha, behind) => behind * alpha,
  [Blend.Invert]: (source, _alpha, behind) => source * (1 - behind),
  [Blend.Cutout]: (source, alpha, behind) => (alpha >= 0.5 ? source : behind),
  [Blend.Multiply]: (source, alpha, behind) => behind * (1 - alpha + source * alpha),
  [Blend.Screen]: (source, alpha, behind) => behind + source * alpha * (1 - behind),
};

export const MODES = Object.entries(Blend);
export const isSolid = (blend: number) => blend === Blend.Opaque || blend === Blend.Cutout;

export interface Layer {
  blend: Blend;
  /** Straight RGBA bytes. */
  texel: number[];
  color?: number[];
  opacity?: number;
}

const toLight = (part: number) => (part < 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
const toSrgb = (light: number) => (light < 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055);

/** Under three.js a tint multiplies linear light, as a material's colour does. */
const tinted = (part: number, tint: number) =>
  inject('backEnd') === 'three' ? toSrgb(toLight(part) * toLight(tint)) : part * tint;

export function blendOver(background: number[], { blend, texel, color = [1, 1, 1], opacity = 1 }: Layer) {
  return background.map((behind, channel) => {
    const source = texel[3] === 0 ? 0 : tinted(texel[channel] / 255, color[channel]);
    const result = behind + opacity * (FORMULAS[blend](source, texel[3] / 255, behind) - behind);
    return Math.min(result, 1);
  });
}

/** The mean colour of RGBA bytes, from 0 to 1. */
export const meanColor = (bytes: Uint8Array) =>
  [0, 1, 2].map(
    (channel) =>
      bytes.reduce((sum, byte, at) => sum + (at % 4 === channel ? byte : 0), 0) / (bytes.length / 4) / 255,
  );
