import type { World } from 'bitecs';
import { addClip, addImage, type ClipId, type FrameId } from 'bitecs-billboards';
import { paintPixels, ramp } from './canvas.ts';
import { clamp, roughNoise, smoothstep } from './numbers.ts';

const FLAME_FRAMES = 24;
const EMBERS = [0xa01800, 0xe04008, 0xff7814, 0xffa838, 0xffd890];

/** Noise that repeats rises through a teardrop, so the last frame leads into the first. */
export function addFlameClip(world: World): ClipId {
  const frames = Array.from({ length: FLAME_FRAMES }, (_, frame) => {
    const image = paintPixels(64, 128, (u, v) => {
      const up = 1 - v;
      const rise = v * 3 + (frame / FLAME_FRAMES) * 4;
      const across = Math.abs(u - 0.5 + (roughNoise(u * 2, rise, 2, 4) - 0.5) * up * 0.7) * 2;
      const width = Math.sqrt(up) * (1 - up) ** 1.1 * 2.5 + 0.01;
      const heat =
        (1 - (across / width) ** 2) * (1 - up * 0.35) - roughNoise(u * 5, rise, 3, 4) * (0.25 + up * 0.85);
      return [...ramp(EMBERS, heat * 1.2), smoothstep(0, 0.3, heat) * smoothstep(0, 0.12, up)];
    });
    return addImage(world, image, { pivot: [0.5, 0.05] });
  });
  return addClip(world, { frames, fps: 24 });
}

const outward = (u: number, v: number): number => Math.hypot(u - 0.5, v - 0.5) * 2;

export const addPuffImage = (world: World): FrameId =>
  addImage(
    world,
    paintPixels(96, 96, (u, v) => {
      const billow = roughNoise(u * 4, v * 4, 4);
      const grey = 0.6 + billow * 0.5;
      return [grey, grey, grey, smoothstep(1, 0.2, outward(u, v)) * clamp(billow * 2.2 - 0.35)];
    }),
  );

/** A white spot with a soft edge: a spark or a glow. */
export const addSpotImage = (world: World): FrameId =>
  addImage(
    world,
    paintPixels(64, 64, (u, v) => [1, 1, 1, smoothstep(1, 0, outward(u, v)) ** 1.4]),
  );
