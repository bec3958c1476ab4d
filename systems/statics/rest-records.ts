import { Facing } from '../../components/billboard.ts';
import { activateView } from '../billboard/active-view.ts';
import { SHAPE, TURN } from '../billboard/matrices.ts';
import type { TickContext } from '../billboard/place.ts';
import { CENTRE, RECORD, RIGHT, UP } from '../view/quads.ts';
import type { View } from '../view/view.ts';

/** Where a turning quad's record keeps the offset from its pivot to its centre, across and along. */
export const ACROSS = RIGHT + 2;
export const ALONG = UP + 2;

/**
 * For the chunk's quads, writes the part of each record that no camera changes, with the centre relative to the billboard's position.
 * A quad that turns lies in the xy plane, for its cluster's rotation to place; a `None` quad is complete.
 * `anyView` only lets the usual steps run, and so find the usual bad numbers. `moves` has 3 floats per quad.
 */
export function writeRestRecords(context: TickContext, anyView: View, moves: Float32Array): void {
  const { facing } = context.stores.Billboard;
  const { ids, records, count } = context.chunk;
  activateView(context.activeView, anyView);
  context.writeMatrices(TURN);

  for (let index = 0, at = 0; index < count; index++, at += RECORD) {
    records[at + CENTRE] = records[at + CENTRE + 1] = records[at + CENTRE + 2] = 0;
    if (facing[ids[index]] === Facing.None) continue;
    records[at + RIGHT] = records[at + UP + 1] = 1;
    records[at + RIGHT + 1] = records[at + RIGHT + 2] = records[at + UP] = records[at + UP + 2] = 0;
  }
  context.features.all?.adjust(context.chunk);

  // A feature's move is in world space and the pivot's is in the quad's plane, so the two are kept apart.
  for (let index = 0, at = CENTRE; index < count; index++, at += RECORD) {
    for (let part = 0; part < 3; part++) {
      moves[index * 3 + part] = records[at + part];
      // Times 0, so that a bad number stays bad for SHAPE to find.
      records[at + part] *= 0;
    }
  }
  context.writeMatrices(SHAPE);
  for (let index = 0, at = 0; index < count; index++, at += RECORD) {
    if (facing[ids[index]] !== Facing.None) {
      records[at + ACROSS] = records[at + CENTRE];
      records[at + ALONG] = records[at + CENTRE + 1];
      records[at + CENTRE] = records[at + CENTRE + 1] = 0;
    }
    for (let part = 0; part < 3; part++) records[at + CENTRE + part] += moves[index * 3 + part];
  }
}
