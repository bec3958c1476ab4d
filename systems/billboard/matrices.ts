import { Facing } from '../../components/billboard.ts';
import type { FloatColumn } from '../../components/transform.ts';
import type { Stores } from '../../components/world-state.ts';
import { CENTRE, type Quads, RECORD_SHIFT, RIGHT, skipQuad, UP } from './quads.ts';
import { SINES, STEP, STEPS } from './sine-table.ts';
import type { View } from './view.ts';

/** Writes the position, unit right and up vectors, and the sort key. */
export const TURN = 1;
/** Rolls right and up, stretches them to the billboard's size, and moves the position to the quad's centre. */
export const SHAPE = 2;

/** What turning reads. For billboards these are their stores; Static clusters bring stand-ins. */
export interface Turnable {
  x: FloatColumn;
  y: FloatColumn;
  z: FloatColumn;
  facing: Uint8Array;
  axisX: Float32Array;
  axisY: Float32Array;
  axisZ: Float32Array;
  sortBias: Float32Array;
}

/** Does TURN, SHAPE or both to the quads from `first` on. Their ids are rows of `source`. */
export type WriteMatrices = (
  quads: Quads,
  first: number,
  steps: number,
  source: Turnable,
  view: View,
) => void;

/** Below this squared sine, the angle between two directions is mostly rounding error. */
const PARALLEL = 1e-10;
/** The distance within which the eye counts as being at the billboard. */
const AT_EYE = 1e-6;

/**
 * The only place where orientation is worked out. It is one long loop because handing nine numbers from one
 * function to the next costs a fifth of the frame. An unknown mode, or an axis or rotation of length 0, ends in NaN.
 */
// biome-ignore format: one vector per line
export function createMatrixWriter({ Transform, Billboard }: Stores): WriteMatrices {
  const { scaleX, scaleY, rotationX, rotationY, rotationZ, rotationW } = Transform;
  const { width, height, pivotX, pivotY, roll } = Billboard;
  const { None, Point, PointUpright, View: Screen, AxisX, AxisY, AxisZ, Axis, ViewAxis } = Facing;

  return function writeMatrices(quads, first, steps, source, view) {
    const { ids, records, keys, count } = quads;
    const { x, y, z, facing, sortBias } = source;
    const { eye, faced, sortByDepth } = view;
    const { up: head, back, orthographic } = faced;
    const eyeX = eye[0], eyeY = eye[1], eyeZ = eye[2];
    const headX = head[0], headY = head[1], headZ = head[2];
    const facesOwnEye = !orthographic && faced.eye[0] === eyeX && faced.eye[1] === eyeY && faced.eye[2] === eyeZ;

    for (let index = first; index < count; index++) {
      const eid = ids[index];
      const at = index << RECORD_SHIFT;
      let atX: number, atY: number, atZ: number;
      let rightX: number, rightY: number, rightZ: number;
      let upX: number, upY: number, upZ: number;
      let key = 0;

      if (!(steps & TURN)) {
        atX = records[at | CENTRE]; atY = records[at | CENTRE + 1]; atZ = records[at | CENTRE + 2];
        rightX = records[at | RIGHT]; rightY = records[at | RIGHT + 1]; rightZ = records[at | RIGHT + 2];
        upX = records[at | UP]; upY = records[at | UP + 1]; upZ = records[at | UP + 2];
      } else {
        atX = x[eid] - eyeX; atY = y[eid] - eyeY; atZ = z[eid] - eyeZ;
        const distance = Math.sqrt(atX * atX + atY * atY + atZ * atZ);
        key = (sortByDepth ? -(atX * view.back[0] + atY * view.back[1] + atZ * view.back[2]) : distance) - sortBias[eid];
        keys[index] = key;

        const mode = facing[eid];
        if (mode === None) {
          // The rotation's own +x and +y. The quaternion needn't have length 1.
          const i = rotationX[eid], j = rotationY[eid], k = rotationZ[eid], w = rotationW[eid];
          const twice = 2 / (i * i + j * j + k * k + w * w);
          rightX = 1 - twice * (j * j + k * k); rightY = twice * (i * j + w * k); rightZ = twice * (i * k - w * j);
          upX = twice * (i * j - w * k); upY = 1 - twice * (i * i + k * k); upZ = twice * (j * k + w * i);
        } else {
          // Every other mode starts from two directions, and keeps one while it bends the other.
          // `away` is the reverse of look.
          let awayX = atX, awayY = atY, awayZ = atZ;
          let awayLength = distance;
          if (!facesOwnEye) {
            awayX = x[eid] - faced.eye[0]; awayY = y[eid] - faced.eye[1]; awayZ = z[eid] - faced.eye[2];
            awayLength = orthographic ? 0 : Math.sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ);
          }
          if (mode === Screen || mode === ViewAxis || awayLength < AT_EYE) {
            awayX = -back[0]; awayY = -back[1]; awayZ = -back[2];
            awayLength = 1;
          }
          if (mode === Point || mode === Screen) {
            upX = headX; upY = headY; upZ = headZ;
          } else if (mode === AxisY) {
            upX = 0; upY = 1; upZ = 0;
          } else if (mode === PointUpright || mode === Axis || mode === ViewAxis) {
            upX = source.axisX[eid]; upY = source.axisY[eid]; upZ = source.axisZ[eid];
            const toUnit = 1 / Math.sqrt(upX * upX + upY * upY + upZ * upZ);
            upX *= toUnit; upY *= toUnit; upZ *= toUnit;
          } else {
            upX = mode > ViewAxis ? Number.NaN : +(mode === AxisX); upY = 0; upZ = +(mode === AxisZ);
          }
          const keepsLook = mode < AxisX;

          rightX = awayY * upZ - awayZ * upY; rightY = awayZ * upX - awayX * upZ; rightZ = awayX * upY - awayY * upX;
          let rightSquared = rightX * rightX + rightY * rightY + rightZ * rightZ;
          if (rightSquared < PARALLEL * awayLength * awayLength) {
            // The two coincide. The camera's right, made perpendicular to them, holds still under tiny moves;
            // if they lie along that too, its back serves.
            const keptX = keepsLook ? awayX / awayLength : upX;
            const keptY = keepsLook ? awayY / awayLength : upY;
            const keptZ = keepsLook ? awayZ / awayLength : upZ;
            rightX = headY * back[2] - headZ * back[1];
            rightY = headZ * back[0] - headX * back[2];
            rightZ = headX * back[1] - headY * back[0];
            if (Math.abs(rightX * keptX + rightY * keptY + rightZ * keptZ) > 0.999) {
              rightX = back[0]; rightY = back[1]; rightZ = back[2];
            }
            const along = rightX * keptX + rightY * keptY + rightZ * keptZ;
            rightX -= along * keptX; rightY -= along * keptY; rightZ -= along * keptZ;
            rightSquared = rightX * rightX + rightY * rightY + rightZ * rightZ;
          }
          // One division serves both lengths.
          const inverse = 1 / (Math.sqrt(rightSquared) * awayLength);
          if (keepsLook) {
            upX = (rightY * awayZ - rightZ * awayY) * inverse;
            upY = (rightZ * awayX - rightX * awayZ) * inverse;
            upZ = (rightX * awayY - rightY * awayX) * inverse;
          }
          const toUnit = inverse * awayLength;
          rightX *= toUnit; rightY *= toUnit; rightZ *= toUnit;
        }
      }

      if (steps & SHAPE) {
        if (roll[eid] !== 0) {
          // The table's nearest lower angle, turned on by a short series.
          const turns = roll[eid] * (1 / STEP);
          const step = Math.floor(turns) & (STEPS - 1);
          const rest = (turns - Math.floor(turns)) * STEP;
          const restCosine = 1 - rest * rest * 0.5, restSine = rest - rest * rest * rest * (1 / 6);
          const cosine = SINES[step + STEPS / 4] * restCosine - SINES[step] * restSine;
          const sine = SINES[step] * restCosine + SINES[step + STEPS / 4] * restSine;
          const oldX = rightX, oldY = rightY, oldZ = rightZ;
          rightX = oldX * cosine + upX * sine; rightY = oldY * cosine + upY * sine; rightZ = oldZ * cosine + upZ * sine;
          upX = upX * cosine - oldX * sine; upY = upY * cosine - oldY * sine; upZ = upZ * cosine - oldZ * sine;
        }
        const across = width[eid] * scaleX[eid], along = height[eid] * scaleY[eid];
        rightX *= across; rightY *= across; rightZ *= across;
        upX *= along; upY *= along; upZ *= along;
        const toCentreX = 0.5 - pivotX[eid], toCentreY = 0.5 - pivotY[eid];
        atX += rightX * toCentreX + upX * toCentreY;
        atY += rightY * toCentreX + upY * toCentreY;
        atZ += rightZ * toCentreX + upZ * toCentreY;
      }

      records[at | CENTRE] = atX; records[at | CENTRE + 1] = atY; records[at | CENTRE + 2] = atZ;
      records[at | RIGHT] = rightX; records[at | RIGHT + 1] = rightY; records[at | RIGHT + 2] = rightZ;
      records[at | UP] = upX; records[at | UP + 1] = upY; records[at | UP + 2] = upZ;
      // A bad number anywhere above has reached one of these by now, even times zero.
      if (!(Math.abs(atX + atY + atZ + rightX) + Math.abs(key) < 3e38)) skipQuad(quads, index);
    }
  };
}
