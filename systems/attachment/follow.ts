import type { EntityId } from 'bitecs';
import type { AttachmentStore } from '../../components/attachment.ts';
import { type EntityFlags, markChanged, STATIC } from '../../components/ecs/entity-flags.ts';
import type { TransformStore } from '../../components/transform.ts';

/** Returns the step that puts a child where one row of a Transform store leads it. */
export function createFollow(
  Attachment: AttachmentStore,
  Transform: TransformStore,
  entityFlags: EntityFlags,
): (child: EntityId, leaders: TransformStore, row: number) => void {
  const { x, y, z, rotationX, rotationY, rotationZ, rotationW } = Transform;
  const { offsetX, offsetY, offsetZ, turns } = Attachment;
  const { rotationX: ownX, rotationY: ownY, rotationZ: ownZ, rotationW: ownReal } = Attachment;
  const { flags } = entityFlags;

  return (child, leaders, row) => {
    // biome-ignore format: a pose
    const oldX = x[child], oldY = y[child], oldZ = z[child];
    // biome-ignore format: three coordinates
    let moveX = offsetX[child], moveY = offsetY[child], moveZ = offsetZ[child];
    let hasTurned = false;
    if (turns[child]) {
      // biome-ignore format: two quaternions
      const i = leaders.rotationX[row], j = leaders.rotationY[row], k = leaders.rotationZ[row], w = leaders.rotationW[row],
        ownI = ownX[child], ownJ = ownY[child], ownK = ownZ[child], ownW = ownReal[child];
      moveX *= leaders.scaleX[row];
      moveY *= leaders.scaleY[row];
      moveZ *= leaders.scaleZ[row];
      // A rotation needn't have length 1.
      const squared = i * i + j * j + k * k + w * w;
      const toUnit = squared === 1 ? 1 : 1 / Math.sqrt(squared);
      const twice = 2 * toUnit * toUnit;
      const crossX = (j * moveZ - k * moveY) * twice;
      const crossY = (k * moveX - i * moveZ) * twice;
      const crossZ = (i * moveY - j * moveX) * twice;
      moveX += w * crossX + j * crossZ - k * crossY;
      moveY += w * crossY + k * crossX - i * crossZ;
      moveZ += w * crossZ + i * crossY - j * crossX;

      // biome-ignore format: a quaternion
      const oldI = rotationX[child], oldJ = rotationY[child], oldK = rotationZ[child], oldW = rotationW[child];
      rotationX[child] = (w * ownI + i * ownW + j * ownK - k * ownJ) * toUnit;
      rotationY[child] = (w * ownJ + j * ownW + k * ownI - i * ownK) * toUnit;
      rotationZ[child] = (w * ownK + k * ownW + i * ownJ - j * ownI) * toUnit;
      rotationW[child] = (w * ownW - i * ownI - j * ownJ - k * ownK) * toUnit;
      hasTurned =
        rotationX[child] !== oldI ||
        rotationY[child] !== oldJ ||
        rotationZ[child] !== oldK ||
        rotationW[child] !== oldW;
    }
    x[child] = leaders.x[row] + moveX;
    y[child] = leaders.y[row] + moveY;
    z[child] = leaders.z[row] + moveZ;
    if (flags[child] & STATIC && (hasTurned || x[child] !== oldX || y[child] !== oldY || z[child] !== oldZ))
      markChanged(entityFlags, child);
  };
}
