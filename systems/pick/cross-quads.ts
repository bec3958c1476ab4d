import type { Quads } from '../view/quads.ts';
import { CENTRE, RECORD, RIGHT, UP } from '../view/record.ts';
import type { Probe } from './volumes.ts';

/** Reports each quad that the ray's line crosses. (0, 0) is a quad's bottom left. */
export function crossQuads(
  quads: Quads,
  { origin, direction }: Probe,
  onHit: (quads: Quads, index: number, distance: number, u: number, v: number) => void,
): void {
  const { records, count } = quads;
  // biome-ignore format: two vectors
  const fromX = origin[0], fromY = origin[1], fromZ = origin[2], wayX = direction[0], wayY = direction[1], wayZ = direction[2];
  for (let index = 0, at = 0; index < count; index++, at += RECORD) {
    // biome-ignore format: a matrix
    const rightX = records[at + RIGHT], rightY = records[at + RIGHT + 1], rightZ = records[at + RIGHT + 2],
      upX = records[at + UP], upY = records[at + UP + 1], upZ = records[at + UP + 2],
      x = fromX - records[at + CENTRE], y = fromY - records[at + CENTRE + 1], z = fromZ - records[at + CENTRE + 2];
    // Möller and Trumbore's test, for a parallelogram about its centre. Nearly every quad fails its first half.
    const sideX = wayY * upZ - wayZ * upY;
    const sideY = wayZ * upX - wayX * upZ;
    const sideZ = wayX * upY - wayY * upX;
    const volume = rightX * sideX + rightY * sideY + rightZ * sideZ;
    const across = x * sideX + y * sideY + z * sideZ;
    if (Math.abs(across) * 2 > Math.abs(volume)) continue;
    const turnX = y * rightZ - z * rightY;
    const turnY = z * rightX - x * rightZ;
    const turnZ = x * rightY - y * rightX;
    const along = (wayX * turnX + wayY * turnY + wayZ * turnZ) / volume;
    const distance = (upX * turnX + upY * turnY + upZ * turnZ) / volume;
    if (Math.abs(along) <= 0.5) onHit(quads, index, distance, across / volume + 0.5, along + 0.5);
  }
}
