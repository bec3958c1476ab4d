import { Facing } from '../../components/billboard.ts';
import type { Stores } from '../../components/stores.ts';
import { facingToLight } from '../statics/buckets.ts';
import { showsImage } from '../view/batch-key.ts';
import { CENTRE, RIGHT, SOFTNESS, UP } from '../view/record.ts';
import { type ActiveView, fixedNumbers } from './active-view.ts';
import { type Chunk, recordAt, skipQuad } from './chunk.ts';
import { SINES, STEP, STEPS } from './sine-table.ts';

/** Writes the position, unit right and up vectors, the sort key and the appearance. */
export const TURN = 1;
/** Rolls right and up, stretches them to the billboard's size, and moves the position to the quad's centre. */
export const SHAPE = 2;

/** A way of turning that stands in for the stores', for positions that are in the records already. */
interface StandIn {
  facing: number;
  axis: number[];
}

/** Does TURN, SHAPE or both to the chunk's quads, for the active view. */
export type WriteMatrices = (steps: number, standIn?: StandIn) => void;

/** Below this squared sine, the angle between two directions is mostly rounding error. */
const PARALLEL = 1e-10;
/** The distance within which the eye counts as being at the billboard. */
const AT_EYE = 1e-6;

/**
 * The only place where orientation is worked out. It is one long loop because handing nine numbers from one
 * function to the next costs a fifth of the frame. An axis or rotation of length 0 ends in NaN.
 */
// biome-ignore format: one vector per line
export function createMatrixWriter({ Transform, Billboard, BlendMode }: Stores, chunk: Chunk, activeView: ActiveView, writeAppearances: () => void): WriteMatrices {
  const { x, y, z, scaleX, scaleY, rotationX, rotationY, rotationZ, rotationW } = Transform;
  const { width, height, pivotX, pivotY, roll, facing, axisX, axisY, axisZ } = Billboard;
  const { sortBias } = BlendMode;
  const { ids, records, sortKeys, batchKeys } = chunk;
  const { eye, back, fromFaced, facedUp, facedBack } = activeView;
  const { None, Point, PointUpright, View: Screen, AxisX, AxisY, AxisZ, Axis, ViewAxis } = Facing;
  const standInAxis = fixedNumbers(3);

  return function writeMatrices(steps, standIn) {
    const { faced, sortByDepth } = activeView.view;
    // Integers, since a boolean from an object would be tested for its type on every pass.
    const turns = steps & TURN, shapes = steps & SHAPE;
    const byDepth = sortByDepth ? 1 : 0;
    const parallel = faced.orthographic ? 1 : 0;
    const facesElsewhere = parallel || fromFaced[0] || fromFaced[1] || fromFaced[2] ? 1 : 0;
    const facesLight = activeView.view.shadowsFor ? 1 : 0;
    const standInFacing = standIn ? standIn.facing | 0 : -1;
    const readsStores = turns && !standIn ? 1 : 0;
    if (standIn) standInAxis.set(standIn.axis);
    if (readsStores) writeAppearances();

    for (let index = 0, count = chunk.count | 0; index < count; index++) {
      const eid = ids[index];
      const at = recordAt(index);
      let atX: number, atY: number, atZ: number;
      let rightX: number, rightY: number, rightZ: number;
      let upX: number, upY: number, upZ: number;
      let key = 0;
      let mode = standInFacing;

      if (readsStores) {
        atX = x[eid] - eye[0]; atY = y[eid] - eye[1]; atZ = z[eid] - eye[2];
        key = -sortBias[eid];
        mode = facing[eid];
        records[at + SOFTNESS] = 0;
      } else {
        atX = records[at + CENTRE]; atY = records[at + CENTRE + 1]; atZ = records[at + CENTRE + 2];
      }

      if (!turns) {
        rightX = records[at + RIGHT]; rightY = records[at + RIGHT + 1]; rightZ = records[at + RIGHT + 2];
        upX = records[at + UP]; upY = records[at + UP + 1]; upZ = records[at + UP + 2];
      } else {
        const distance = Math.sqrt(atX * atX + atY * atY + atZ * atZ);
        key += byDepth ? -(atX * back[0] + atY * back[1] + atZ * back[2]) : distance;
        sortKeys[index] = key;

        if (mode === None) {
          // The rotation's own +x and +y. The quaternion needn't have length 1.
          const i = rotationX[eid], j = rotationY[eid], k = rotationZ[eid], w = rotationW[eid];
          const twice = 2 / (i * i + j * j + k * k + w * w);
          rightX = 1 - twice * (j * j + k * k); rightY = twice * (i * j + w * k); rightZ = twice * (i * k - w * j);
          upX = twice * (i * j - w * k); upY = 1 - twice * (i * i + k * k); upZ = twice * (j * k + w * i);
        } else {
          if (facesLight) mode = facingToLight(mode);
          // Every other mode starts from two directions, and keeps one while it bends the other.
          // `away` is the reverse of look.
          let awayX = atX, awayY = atY, awayZ = atZ;
          let awayLength = distance;
          if (facesElsewhere) {
            awayX += fromFaced[0]; awayY += fromFaced[1]; awayZ += fromFaced[2];
            awayLength = parallel ? 0 : Math.sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ);
          }
          if (mode === Screen || mode === ViewAxis || awayLength < AT_EYE) {
            awayX = -facedBack[0]; awayY = -facedBack[1]; awayZ = -facedBack[2];
            awayLength = 1;
          }
          if (mode === Point || mode === Screen) {
            upX = facedUp[0]; upY = facedUp[1]; upZ = facedUp[2];
          } else if (mode === AxisY) {
            upX = 0; upY = 1; upZ = 0;
          } else if (mode === PointUpright || mode === Axis || mode === ViewAxis) {
            upX = readsStores ? axisX[eid] : standInAxis[0];
            upY = readsStores ? axisY[eid] : standInAxis[1];
            upZ = readsStores ? axisZ[eid] : standInAxis[2];
            const toUnit = 1 / Math.sqrt(upX * upX + upY * upY + upZ * upZ);
            upX *= toUnit; upY *= toUnit; upZ *= toUnit;
          } else {
            upX = mode === AxisX ? 1 : 0; upY = 0; upZ = mode === AxisZ ? 1 : 0;
            if (mode > ViewAxis) skipQuad(chunk, index);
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
            rightX = facedUp[1] * facedBack[2] - facedUp[2] * facedBack[1];
            rightY = facedUp[2] * facedBack[0] - facedUp[0] * facedBack[2];
            rightZ = facedUp[0] * facedBack[1] - facedUp[1] * facedBack[0];
            if (Math.abs(rightX * keptX + rightY * keptY + rightZ * keptZ) > 0.999) {
              rightX = facedBack[0]; rightY = facedBack[1]; rightZ = facedBack[2];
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

      if (shapes) {
        if (roll[eid] !== 0) {
          // The table's nearest lower angle, turned on by a short series.
          const angle = roll[eid] * (1 / STEP);
          const step = Math.floor(angle) & (STEPS - 1);
          const rest = (angle - Math.floor(angle)) * STEP;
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
        // A model brings its own centre.
        const pivots = showsImage(batchKeys[index]) ? 1 : 0;
        const toCentreX = (0.5 - pivotX[eid]) * pivots, toCentreY = (0.5 - pivotY[eid]) * pivots;
        atX += rightX * toCentreX + upX * toCentreY;
        atY += rightY * toCentreX + upY * toCentreY;
        atZ += rightZ * toCentreX + upZ * toCentreY;
      }

      records[at + CENTRE] = atX; records[at + CENTRE + 1] = atY; records[at + CENTRE + 2] = atZ;
      records[at + RIGHT] = rightX; records[at + RIGHT + 1] = rightY; records[at + RIGHT + 2] = rightZ;
      records[at + UP] = upX; records[at + UP + 1] = upY; records[at + UP + 2] = upZ;
      // A bad number anywhere above has reached one of these by now, even times zero.
      if (!(Math.abs(atX + atY + atZ + rightX) + Math.abs(key) < 3e38) && standInFacing < 0) skipQuad(chunk, index);
    }
  };
}
