import type { EntityId, World } from 'bitecs';
import { mat4 } from 'gl-matrix';
import type { AttachmentStore } from '../../components/attachment.ts';
import { getEntityFlags, markChanged, STATIC } from '../../components/ecs/entity-flags.ts';
import { getCameraInputs } from '../../components/resources/camera-inputs.ts';
import { getStores } from '../../components/stores.ts';
import { createTransformStore, type TransformStore, writeTransform } from '../../components/transform.ts';

interface Follower {
  /** Call it in each tick before `follow`: a camera that runs on the host's view matrix has no pose in its Transform. */
  readCameras: () => void;
  /** Writes a child's Transform from its parent's. A parent of 0 is nowhere, which hides the child. */
  follow: (child: EntityId, parent: EntityId) => void;
}

export function createFollower(world: World, Attachment: AttachmentStore): Follower {
  const { Transform } = getStores(world);
  const { x, y, z, rotationX, rotationY, rotationZ, rotationW } = Transform;
  const { offsetX, offsetY, offsetZ, turns } = Attachment;
  const { rotationX: ownX, rotationY: ownY, rotationZ: ownZ, rotationW: ownReal } = Attachment;
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const inputs = getCameraInputs(world);
  /** Stores of one row each. */
  const cameraPoses = new Map<EntityId, TransformStore>();
  const nowhere = createTransformStore(1);
  nowhere.x[0] = Number.NaN;

  function readCameras(): void {
    for (const camera of cameraPoses.keys()) if (!inputs.get(camera)?.view) cameraPoses.delete(camera);
    for (const [camera, { view }] of inputs) {
      if (!view) continue;
      const pose = cameraPoses.get(camera) ?? createTransformStore(1);
      const worldFromEye = mat4.invert([], Array.from(view)) ?? new Float64Array(16).fill(Number.NaN);
      const position = mat4.getTranslation([], worldFromEye);
      writeTransform(pose, 0, { position, rotation: mat4.getRotation([], worldFromEye) });
      cameraPoses.set(camera, pose);
    }
  }

  function follow(child: EntityId, parent: EntityId): void {
    const pose = parent === 0 ? nowhere : cameraPoses.size > 0 && cameraPoses.get(parent);
    if (pose) followRow(child, pose, 0);
    else followRow(child, Transform, parent);
  }

  function followRow(child: EntityId, leaders: TransformStore, row: number): void {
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
  }

  return { readCameras, follow };
}
