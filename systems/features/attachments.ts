import { type EntityId, removeEntity, type World } from 'bitecs';
import { mat4 } from 'gl-matrix';
import { type AttachmentStore, createAttachmentStore } from '../../components/attachment.ts';
import { getCameraInputs } from '../../components/camera-inputs.ts';
import { getRoster, markChanged, POSITION, type Roster, STATIC } from '../../components/roster.ts';
import { registerStore } from '../../components/store.ts';
import { createTransformStore, type TransformStore, writeTransform } from '../../components/transform.ts';
import { getResource, getState } from '../../components/world-state.ts';
import { getFeatures } from '../billboard/features.ts';
import { listMembers } from '../../components/id-set.ts';
import { type Families, trackFamilies } from './families.ts';
import { trackMembers } from '../../components/membership.ts';

export interface AttachmentStores {
  Attachment: AttachmentStore;
}

export interface Attachments {
  stores: AttachmentStores;
  families: Families;
}

/** Where a child stands in this tick. At 0 it is in its place, or has no parent. */
const WAITING = 1;
const ON_PATH = 2;

export const getAttachments = (world: World): Attachments => getResource(world, createAttachments);

function createAttachments(world: World): Attachments {
  const { capacity, stores } = getState(world);
  const Attachment = registerStore(world, createAttachmentStore(capacity));
  const { parent, removeWithParent } = Attachment;
  const members = trackMembers(world, Attachment);
  const families = trackFamilies(world, Attachment);
  const { listed, newcomers, orphans } = families;
  const roster = getRoster(world);
  const follow = createFollow(Attachment, stores.Transform, roster);
  const states = new Uint8Array(capacity);
  const path: EntityId[] = [];
  const hostPoses = new Map<EntityId, TransformStore>();
  // The pose of a parent that has no position. NaN hides its children.
  const nowhere = createTransformStore(1);
  nowhere.x[0] = Number.NaN;

  function takeStock(): void {
    const ids = listMembers(members);
    for (let index = 0; index < members.count; index++) {
      const child = ids[index];
      if (listed[child] !== parent[child]) families.relist(child);
      if (parent[child] === 0 && removeWithParent[child]) orphans.push(child);
      states[child] = parent[child] === 0 ? 0 : WAITING;
    }
    newcomers.length = 0;
    // Each removal may add its own children to the list.
    while (orphans.length > 0) {
      const child = orphans.pop() as EntityId;
      if (parent[child] !== 0) continue;
      states[child] = 0;
      if (removeWithParent[child]) removeEntity(world, child);
    }
  }

  function place(child: EntityId): void {
    const leader = parent[child];
    const hostPose = hostPoses.size > 0 ? hostPoses.get(leader) : undefined;
    states[child] = 0;
    // Nothing would reset the pose of an entity that has no position, and its id's next owner would inherit it.
    if (!(roster.traits[child] & POSITION)) return;
    if (hostPose) follow(child, hostPose, 0);
    else if (leader < capacity && roster.traits[leader] & POSITION) follow(child, stores.Transform, leader);
    else if (leader !== 0) follow(child, nowhere, 0);
  }

  function placeChain(last: EntityId): void {
    path.length = 0;
    for (let link = last; link < capacity && states[link] !== 0; link = parent[link]) {
      if (states[link] === ON_PATH) {
        states.fill(0);
        throw cycleError([...path.slice(path.indexOf(link)), link]);
      }
      states[link] = ON_PATH;
      path.push(link);
    }
    for (let index = path.length - 1; index >= 0; index--) place(path[index]);
  }

  getFeatures(world).beforeTick.push(() => {
    takeStock();
    readHostPoses(hostPoses, world);
    const ids = listMembers(members);
    for (let index = 0; index < members.count; index++) {
      const child = ids[index];
      if (states[child] === 0) continue;
      if (parent[child] < capacity && states[parent[child]] === 0) place(child);
      else placeChain(child);
    }
  });
  return { stores: { Attachment }, families };
}

export function cycleError(ring: EntityId[]): RangeError {
  const shown = ring.length > 8 ? [...ring.slice(0, 6), '…', ring[0]] : ring;
  return new RangeError(
    `These attachments form a cycle: ${shown.join(' → ')}. Give one of them another parent.`,
  );
}

/** A camera that runs on the host's view matrix has no pose in its Transform. */
function readHostPoses(poses: Map<EntityId, TransformStore>, world: World): void {
  const inputs = getCameraInputs(world);
  for (const camera of poses.keys()) if (!inputs.get(camera)?.view) poses.delete(camera);
  for (const [camera, { view }] of inputs) {
    if (!view) continue;
    const pose = poses.get(camera) ?? createTransformStore(1);
    const worldFromEye = mat4.invert([], Array.from(view)) ?? new Float64Array(16).fill(Number.NaN);
    const position = mat4.getTranslation([], worldFromEye);
    writeTransform(pose, 0, { position, rotation: mat4.getRotation([], worldFromEye) });
    poses.set(camera, pose);
  }
}

/** Returns the step that puts a child where one row of a Transform store leads it. */
function createFollow(
  Attachment: AttachmentStore,
  Transform: TransformStore,
  roster: Roster,
): (child: EntityId, leaders: TransformStore, row: number) => void {
  const { x, y, z, rotationX, rotationY, rotationZ, rotationW } = Transform;
  const { offsetX, offsetY, offsetZ, turns } = Attachment;

  return (child, leaders, row) => {
    // biome-ignore format: a pose
    const oldX = x[child], oldY = y[child], oldZ = z[child];
    // biome-ignore format: three coordinates
    let moveX = offsetX[child], moveY = offsetY[child], moveZ = offsetZ[child];
    let hasTurned = false;
    if (turns[child]) {
      // biome-ignore format: two quaternions
      const i = leaders.rotationX[row], j = leaders.rotationY[row], k = leaders.rotationZ[row], w = leaders.rotationW[row],
        ownI = Attachment.rotationX[child], ownJ = Attachment.rotationY[child], ownK = Attachment.rotationZ[child], ownW = Attachment.rotationW[child];
      moveX *= leaders.scaleX[row];
      moveY *= leaders.scaleY[row];
      moveZ *= leaders.scaleZ[row];
      // A rotation needn't have length 1.
      const twice = 2 / (i * i + j * j + k * k + w * w);
      const crossX = (j * moveZ - k * moveY) * twice;
      const crossY = (k * moveX - i * moveZ) * twice;
      const crossZ = (i * moveY - j * moveX) * twice;
      moveX += w * crossX + j * crossZ - k * crossY;
      moveY += w * crossY + k * crossX - i * crossZ;
      moveZ += w * crossZ + i * crossY - j * crossX;

      // biome-ignore format: a quaternion
      const oldI = rotationX[child], oldJ = rotationY[child], oldK = rotationZ[child], oldW = rotationW[child];
      const toUnit = Math.sqrt(twice / 2);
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
    if (
      roster.traits[child] & STATIC &&
      (hasTurned || x[child] !== oldX || y[child] !== oldY || z[child] !== oldZ)
    )
      markChanged(roster, child);
  };
}
