import type { Stores } from '../../components/world-state.ts';
import { CENTRE, type Quads, RECORD, RIGHT, skipQuad, UP } from './quads.ts';

/** Finishes each quad's matrix: rolls its right and up, stretches them to its size, and moves to its centre. */
export function shape(quads: Quads, first: number, stores: Stores): void {
  const { scaleX, scaleY } = stores.Transform;
  const { width, height, pivotX, pivotY, roll } = stores.Billboard;
  const { ids, records, count } = quads;

  for (let index = first; index < count; index++) {
    const eid = ids[index];
    const at = index * RECORD;
    if (roll[eid] !== 0) turn(records, at, roll, eid);
    const across = width[eid] * scaleX[eid];
    const along = height[eid] * scaleY[eid];
    const rightX = records[at + RIGHT] * across;
    const rightY = records[at + RIGHT + 1] * across;
    const rightZ = records[at + RIGHT + 2] * across;
    const upX = records[at + UP] * along;
    const upY = records[at + UP + 1] * along;
    const upZ = records[at + UP + 2] * along;
    const toCentreX = 0.5 - pivotX[eid];
    const toCentreY = 0.5 - pivotY[eid];
    const centreX = records[at + CENTRE] + rightX * toCentreX + upX * toCentreY;
    const centreY = records[at + CENTRE + 1] + rightY * toCentreX + upY * toCentreY;
    const centreZ = records[at + CENTRE + 2] + rightZ * toCentreX + upZ * toCentreY;

    records[at + RIGHT] = rightX;
    records[at + RIGHT + 1] = rightY;
    records[at + RIGHT + 2] = rightZ;
    records[at + UP] = upX;
    records[at + UP + 1] = upY;
    records[at + UP + 2] = upZ;
    records[at + CENTRE] = centreX;
    records[at + CENTRE + 1] = centreY;
    records[at + CENTRE + 2] = centreZ;
    // A bad number anywhere above has reached the centre by now, even times zero.
    if (Math.fround(centreX + centreY + centreZ + across + along) * 0 !== 0) skipQuad(quads, index);
  }
}

function turn(records: Float32Array, at: number, roll: Float32Array, eid: number): void {
  const cosine = Math.cos(roll[eid]);
  const sine = Math.sin(roll[eid]);
  for (let part = at; part < at + 3; part++) {
    const right = records[part + RIGHT];
    const up = records[part + UP];
    records[part + RIGHT] = right * cosine + up * sine;
    records[part + UP] = up * cosine - right * sine;
  }
}
