import { TURN, type Turnable } from '../billboard/matrices.ts';
import { CHUNK, type Scene } from '../billboard/place.ts';
import { createQuads, type Quads, RECORD } from '../billboard/quads.ts';
import type { View } from '../billboard/view.ts';
import type { Kind } from './kinds.ts';

/** Positions that are turned as billboards of one kind would be, by the billboards' own code, but read no store. */
export interface StandIns {
  rows: Turnable;
  quads: Quads;
}

export function createStandIns(): StandIns {
  const [x, y, z] = [0, 1, 2].map(() => new Float64Array(CHUNK));
  const [axisX, axisY, axisZ, sortBias] = [0, 1, 2, 3].map(() => new Float32Array(CHUNK));
  const quads = createQuads(CHUNK);
  quads.ids = quads.ids.map((_, row) => row);
  return { rows: { x, y, z, facing: new Uint8Array(CHUNK), axisX, axisY, axisZ, sortBias }, quads };
}

/** Turns the first `count` rows, and writes their matrices and keys to `target` from `first` on. */
export function turnStandIns(
  { rows, quads }: StandIns,
  count: number,
  kind: Kind,
  target: Quads,
  first: number,
  scene: Scene,
  view: View,
): void {
  rows.facing.fill(kind.facing, 0, count);
  rows.axisX.fill(kind.axis[0], 0, count);
  rows.axisY.fill(kind.axis[1], 0, count);
  rows.axisZ.fill(kind.axis[2], 0, count);
  quads.count = count;
  quads.records = target.records.subarray(first * RECORD);
  quads.keys = target.keys.subarray(first);
  scene.writeMatrices(quads, 0, TURN, rows, view);
}
