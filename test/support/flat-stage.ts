import type { BillboardOptions } from 'bitecs-billboards';
import { createRandom } from './random.ts';
import { createStage } from './stage.ts';

/** A stage on which one world unit is one pixel, with the origin in the middle. */
export function createFlatStage(pixels: number, options: Parameters<typeof createStage>[0] = {}) {
  const stage = createStage({ pixels, ...options, camera: { fovY: undefined, orthoHeight: pixels } });
  const put = (x: number, y: number, billboard: BillboardOptions, z = -100) =>
    stage.spawn({ position: [x, y, z], ...billboard });
  return { ...stage, put };
}

/** The mean of one channel, from 0 to 1. */
export function meanOf(bytes: Uint8Array, channel = 0) {
  let sum = 0;
  for (let at = channel; at < bytes.length; at += 4) sum += bytes[at];
  return sum / (bytes.length / 4) / 255;
}

export function rangeOf(bytes: Uint8Array, channel: number) {
  const values = bytes.filter((_, at) => at % 4 === channel);
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

export function plain(width: number, height: number, color: number[]) {
  const data = new Uint8Array(width * height * 4);
  new Uint32Array(data.buffer).fill(new Uint32Array(Uint8Array.from(color).buffer)[0]);
  return { width, height, data };
}

export function noise(width: number, height: number, seed: number) {
  const random = createRandom(seed);
  const data = Uint8Array.from({ length: width * height * 4 }, (_, at) =>
    at % 4 === 3 ? 255 : random(0, 256),
  );
  return { width, height, data };
}

/** The RGBA bytes of a part of a square picture. */
export function crop(bytes: Uint8Array, left: number, top: number, width: number, height: number) {
  const side = Math.sqrt(bytes.length / 4);
  const part = new Uint8Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((top + row) * side + left) * 4;
    part.set(bytes.subarray(start, start + width * 4), row * width * 4);
  }
  return part;
}
