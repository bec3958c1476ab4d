import { Facing } from '../../components/billboard.ts';
import type { Stores } from '../../components/world-state.ts';
import { CENTRE, type Quads, RECORD, RIGHT, UP } from './quads.ts';
import type { View } from './view.ts';

const { None, Point, PointUpright, View: Screen, AxisX, AxisY, AxisZ, Axis, ViewAxis } = Facing;

/** Below this squared sine, the angle between two directions is mostly rounding error. */
const PARALLEL = 1e-10;
/** The squared distance within which the eye counts as being at the billboard. */
const AT_EYE = 1e-12;

/**
 * Writes each quad's unit right and up vectors, from the position in its record. This is the only place where
 * orientation is worked out. An unknown mode, or an axis or rotation of length 0, gives NaN, which `shape` skips.
 */
export function orient(
  quads: Quads,
  first: number,
  stores: Pick<Stores, 'Transform' | 'Billboard'>,
  view: View,
): void {
  const { facing, axisX, axisY, axisZ } = stores.Billboard;
  const { ids, records, count } = quads;
  const { eye, up, back, orthographic } = view.faced;
  // biome-ignore format: a table of vectors
  const eyeX = eye[0] - view.eye[0], eyeY = eye[1] - view.eye[1], eyeZ = eye[2] - view.eye[2],
    headX = up[0], headY = up[1], headZ = up[2],
    backX = back[0], backY = back[1], backZ = back[2];

  for (let index = first; index < count; index++) {
    const eid = ids[index];
    const at = index * RECORD;
    const mode = facing[eid];
    if (mode === None) {
      followRotation(records, at, stores.Transform, eid);
      continue;
    }

    // Every other mode starts from two directions, and keeps one while it bends the other.
    let lookX = eyeX - records[at + CENTRE];
    let lookY = eyeY - records[at + CENTRE + 1];
    let lookZ = eyeZ - records[at + CENTRE + 2];
    let lookSquared = lookX * lookX + lookY * lookY + lookZ * lookZ;
    if (orthographic || mode === Screen || mode === ViewAxis || lookSquared < AT_EYE) {
      lookX = backX;
      lookY = backY;
      lookZ = backZ;
      lookSquared = 1;
    }
    let upX = headX;
    let upY = headY;
    let upZ = headZ;
    if (mode === PointUpright || mode === Axis || mode === ViewAxis) {
      const scale =
        1 / Math.sqrt(axisX[eid] * axisX[eid] + axisY[eid] * axisY[eid] + axisZ[eid] * axisZ[eid]);
      upX = axisX[eid] * scale;
      upY = axisY[eid] * scale;
      upZ = axisZ[eid] * scale;
    } else if (mode !== Point && mode !== Screen) {
      upX = mode > ViewAxis ? Number.NaN : +(mode === AxisX);
      upY = +(mode === AxisY);
      upZ = +(mode === AxisZ);
    }
    const keepsLook = mode < AxisX;

    let rightX = upY * lookZ - upZ * lookY;
    let rightY = upZ * lookX - upX * lookZ;
    let rightZ = upX * lookY - upY * lookX;
    let rightSquared = rightX * rightX + rightY * rightY + rightZ * rightZ;
    if (rightSquared < PARALLEL * lookSquared) {
      // The two coincide. The camera's right, made perpendicular to them, holds still under tiny moves;
      // if they lie along that too, its back serves.
      rightX = headY * backZ - headZ * backY;
      rightY = headZ * backX - headX * backZ;
      rightZ = headX * backY - headY * backX;
      const scale = keepsLook ? 1 / Math.sqrt(lookSquared) : 1;
      const keptX = (keepsLook ? lookX : upX) * scale;
      const keptY = (keepsLook ? lookY : upY) * scale;
      const keptZ = (keepsLook ? lookZ : upZ) * scale;
      if (Math.abs(rightX * keptX + rightY * keptY + rightZ * keptZ) > 0.999) {
        rightX = backX;
        rightY = backY;
        rightZ = backZ;
      }
      const along = rightX * keptX + rightY * keptY + rightZ * keptZ;
      rightX -= along * keptX;
      rightY -= along * keptY;
      rightZ -= along * keptZ;
      rightSquared = rightX * rightX + rightY * rightY + rightZ * rightZ;
    }
    const toUnitRight = 1 / Math.sqrt(rightSquared);
    rightX *= toUnitRight;
    rightY *= toUnitRight;
    rightZ *= toUnitRight;
    if (keepsLook) {
      const toUnitLook = 1 / Math.sqrt(lookSquared);
      upX = (lookY * rightZ - lookZ * rightY) * toUnitLook;
      upY = (lookZ * rightX - lookX * rightZ) * toUnitLook;
      upZ = (lookX * rightY - lookY * rightX) * toUnitLook;
    }
    records[at + RIGHT] = rightX;
    records[at + RIGHT + 1] = rightY;
    records[at + RIGHT + 2] = rightZ;
    records[at + UP] = upX;
    records[at + UP + 1] = upY;
    records[at + UP + 2] = upZ;
  }
}

/** The rotation's own +x and +y. The quaternion needn't have length 1. */
function followRotation(
  records: Float32Array,
  at: number,
  Transform: Stores['Transform'],
  eid: number,
): void {
  const x = Transform.rotationX[eid];
  const y = Transform.rotationY[eid];
  const z = Transform.rotationZ[eid];
  const w = Transform.rotationW[eid];
  const twice = 2 / (x * x + y * y + z * z + w * w);
  records[at + RIGHT] = 1 - twice * (y * y + z * z);
  records[at + RIGHT + 1] = twice * (x * y + w * z);
  records[at + RIGHT + 2] = twice * (x * z - w * y);
  records[at + UP] = twice * (x * y - w * z);
  records[at + UP + 1] = 1 - twice * (x * x + z * z);
  records[at + UP + 2] = twice * (y * z + w * x);
}
