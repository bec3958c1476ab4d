import { showsImage } from '../view/batch-key.ts';
import type { Quads } from '../view/quads.ts';
import { CENTRE, RECORD } from '../view/record.ts';
import type { Probe, Volume } from './volumes.ts';

interface CrossedBall {
  index: number;
  entry: number;
}

/** How far along the ray a ball starts at the earliest, or Infinity if the ray's line misses it. */
export function ballEntry(
  { origin, direction }: Probe,
  x: number,
  y: number,
  z: number,
  radius: number,
): number {
  // biome-ignore format: a vector
  const toX = x - origin[0], toY = y - origin[1], toZ = z - origin[2];
  const along = toX * direction[0] + toY * direction[1] + toZ * direction[2];
  return toX * toX + toY * toY + toZ * toZ - along * along <= radius * radius ? along - radius : Infinity;
}

/** The quads of models whose ball the ray crosses, nearest first. */
export function crossBalls(quads: Quads, probe: Probe, volume: Volume): CrossedBall[] {
  const { records, batchKeys, count } = quads;
  const crossed: CrossedBall[] = [];
  for (let index = 0, at = CENTRE; index < count; index++, at += RECORD) {
    if (showsImage(batchKeys[index])) continue;
    const entry = ballEntry(
      probe,
      records[at],
      records[at + 1],
      records[at + 2],
      volume.radius(quads, index),
    );
    if (entry < Infinity) crossed.push({ index, entry });
  }
  return crossed.sort((a, b) => a.entry - b.entry);
}
