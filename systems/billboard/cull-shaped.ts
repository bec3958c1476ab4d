import { showsImage } from '../view/batch-key.ts';
import { CENTRE, HAS_MATERIAL, RIGHT, STYLE, UP } from '../view/record.ts';
import { type Chunk, hideQuad, recordAt } from './chunk.ts';

/** Hides the finished quads that lie outside one plane. Features' bounds are generous, since they hold for any camera. */
// biome-ignore format: one vector per line
export function cullShaped(chunk: Chunk, planes: Float64Array): void {
  const { records, batchKeys, count } = chunk;
  for (let index = 0; index < count; index++) {
    const at = recordAt(index);
    // A material can take it farther, on the GPU.
    if (records[at + STYLE] >= HAS_MATERIAL) continue;
    const x = records[at + CENTRE], y = records[at + CENTRE + 1], z = records[at + CENTRE + 2];
    for (let plane = 0; plane < 24; plane += 4) {
      const height = planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z + planes[plane + 3];
      if (height >= 0) continue;
      // A quad that stands for a model is as wide as the model's ball.
      const extent = showsImage(batchKeys[index])
        ? Math.abs(dot(planes, plane, records, at + RIGHT)) + Math.abs(dot(planes, plane, records, at + UP))
        : Math.sqrt(dot(records, at + RIGHT, records, at + RIGHT));
      if (height + extent / 2 < 0) hideQuad(chunk, index);
    }
  }
}

const dot = (a: Float32Array | Float64Array, atA: number, b: Float32Array, atB: number): number =>
  a[atA] * b[atB] + a[atA + 1] * b[atB + 1] + a[atA + 2] * b[atB + 2];
