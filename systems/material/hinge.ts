import type { EntityId } from 'bitecs';
import { Facing } from '../../components/billboard.ts';
import { recordAt } from '../billboard/chunk.ts';
import type { TickContext } from '../billboard/tick-context.ts';
import { CENTRE, PART_BITS, PART_WIDTHS, UP } from '../view/record.ts';
import type { View } from '../view/view.ts';

/** In place of an axis's x, for a quad that never turns. */
const FIXED = 2;

/**
 * Writes the `hinge` part of an image that both casts and receives: the unit axis about which it turns toward a light,
 * or 0 for none, and how far its pivot may lie from where the shader takes it to be.
 */
export function writeHinge(
  { chunk, stores }: TickContext,
  index: number,
  eid: EntityId,
  view: View | undefined,
): void {
  const { x, y, z, scaleX } = stores.Transform;
  const { facing, axisX, axisY, axisZ, width, pivotX } = stores.Billboard;
  const { records, parts } = chunk;
  const at = recordAt(index);
  const to = index * PART_WIDTHS.hinge;
  const mode = facing[eid];
  if (mode === Facing.Axis || mode === Facing.ViewAxis) {
    const length = Math.hypot(axisX[eid], axisY[eid], axisZ[eid]);
    parts.hinge[to] = axisX[eid] / length;
    parts.hinge[to + 1] = axisY[eid] / length;
    parts.hinge[to + 2] = axisZ[eid] / length;
  } else {
    parts.hinge[to] = mode === Facing.None ? FIXED : +(mode === Facing.AxisX);
    parts.hinge[to + 1] = +(mode === Facing.AxisY);
    parts.hinge[to + 2] = +(mode === Facing.AxisZ);
  }

  // Markers and directions move and scale a quad for each view.
  // biome-ignore format: one vector per line
  const moved = view ? lengthOf(records[at + CENTRE] + view.eye[0] - x[eid], records[at + CENTRE + 1] + view.eye[1] - y[eid], records[at + CENTRE + 2] + view.eye[2] - z[eid]) : 0;
  const growth = lengthOf(records[at + UP], records[at + UP + 1], records[at + UP + 2]);
  const aside = mode === Facing.None ? 0 : Math.abs((pivotX[eid] - 0.5) * width[eid] * scaleX[eid]) * growth;
  parts.hinge[to + 3] = moved + aside;
  chunk.usedParts |= PART_BITS.hinge;
}

/** `Math.hypot` is many times slower. */
const lengthOf = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);
