import { Blend } from 'bitecs-billboards';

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

export function blendOver(background: number[], { blend, texel, color = [1, 1, 1], opacity = 1 }: Layer) {
  return background.map((behind, channel) => {
    const source = texel[3] === 0 ? 0 : (texel[channel] / 255) * color[channel];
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
