import type { EntityId } from 'bitecs';
import { recordAt } from '../billboard/chunk.ts';
import type { TickContext } from '../billboard/tick-context.ts';
import { CENTRE, RIGHT, UP } from '../view/record.ts';
import type { Screen } from './screen.ts';

/** Not 0.5: a marker often sits exactly between two pixels, where rounding error would make it shiver. */
const ROUND_UP_FROM = 0.49;

/** Returns the step that moves a quad's bottom left corner to the nearest corner of a device pixel. */
export function createSnap(
  { stores, chunk, activeView }: TickContext,
  { stepX, stepY, halfSize }: Screen,
): (index: number, eid: EntityId) => void {
  const { width, height, pivotX, pivotY } = stores.Billboard;
  const { scaleX, scaleY } = stores.Transform;
  const { records } = chunk;
  const { clip } = activeView;
  return function snapToPixels(index, eid) {
    const at = recordAt(index);
    const across = width[eid] * scaleX[eid] * pivotX[eid];
    const along = height[eid] * scaleY[eid] * pivotY[eid];
    const x = records[at + CENTRE] - records[at + RIGHT] * across - records[at + UP] * along;
    const y = records[at + CENTRE + 1] - records[at + RIGHT + 1] * across - records[at + UP + 1] * along;
    const z = records[at + CENTRE + 2] - records[at + RIGHT + 2] * across - records[at + UP + 2] * along;
    const w = clip[3] * x + clip[7] * y + clip[11] * z + clip[15];
    if (!(w > 0)) return;
    const inverse = 1 / w;
    const pixelX = ((clip[0] * x + clip[4] * y + clip[8] * z + clip[12]) * inverse + 1) * halfSize[0];
    const pixelY = ((clip[1] * x + clip[5] * y + clip[9] * z + clip[13]) * inverse + 1) * halfSize[1];
    const moveX = (Math.ceil(pixelX - ROUND_UP_FROM) - pixelX) * w;
    const moveY = (Math.ceil(pixelY - ROUND_UP_FROM) - pixelY) * w;
    records[at + CENTRE] += stepX[0] * moveX + stepY[0] * moveY;
    records[at + CENTRE + 1] += stepX[1] * moveX + stepY[1] * moveY;
    records[at + CENTRE + 2] += stepX[2] * moveX + stepY[2] * moveY;
  };
}
