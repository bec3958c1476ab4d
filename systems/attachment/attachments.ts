import { type EntityId, removeEntity, type World } from 'bitecs';
import { mat4 } from 'gl-matrix';
import { type AttachmentStore, createAttachmentStore } from '../../components/attachment.ts';
import { getEntityFlags, POSITION, STATIC } from '../../components/ecs/entity-flags.ts';
import { listMembers } from '../../components/ecs/id-set.ts';
import { registerStore } from '../../components/ecs/store.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { getResource, getState } from '../../components/ecs/world-state.ts';
import { getCameraInputs } from '../../components/resources/camera-inputs.ts';
import { getStores } from '../../components/stores.ts';
import { createTransformStore, type TransformStore, writeTransform } from '../../components/transform.ts';
import { getFeatures } from '../billboard/features.ts';
import { type Families, trackFamilies } from './families.ts';
import { createFollow } from './follow.ts';
import { createInheritance } from './inheritance.ts';
import { trackRest } from './sleeping.ts';

export interface AttachmentStores {
  Attachment: AttachmentStore;
}

interface Attachments {
  stores: AttachmentStores;
  families: Families;
}

/** Where a child stands in this tick. At 0 it is in its place. */
const WAITING = 1;
const ON_PATH = 2;

export const getAttachments = (world: World): Attachments => getResource(world, createAttachments);

function createAttachments(world: World): Attachments {
  const { capacity } = getState(world);
  const stores = getStores(world);
  const Attachment = registerStore(world, createAttachmentStore(capacity));
  const { parent, removeWithParent, fadeWithParent } = Attachment;
  const families = trackFamilies(world, Attachment);
  const { listed, newcomers, orphans } = families;
  const { awake, wakeDisturbed, letRest } = trackRest(world, Attachment, families);
  const { shareFrom, setShare } = createInheritance(world);
  const entityFlags = getEntityFlags(world);
  const { flags } = entityFlags;
  const follow = createFollow(Attachment, stores.Transform, entityFlags);
  const states = new Uint8Array(capacity);
  const path: EntityId[] = [];
  const hostPoses = new Map<EntityId, TransformStore>();
  // The pose of a parent that has no position. NaN hides its children.
  const nowhere = createTransformStore(1);
  nowhere.x[0] = Number.NaN;
  trackQuery(world, Attachment).onRemove.push((child) => {
    states[child] = 0;
    setShare(child, 1);
  });

  function takeStock(): void {
    const ids = listMembers(awake);
    for (let index = 0; index < ids.length; index++) {
      const child = ids[index];
      if (listed[child] !== parent[child]) families.relist(child);
      if (parent[child] === 0 && removeWithParent[child]) orphans.push(child);
      states[child] = WAITING;
    }
    newcomers.length = 0;
  }

  function removeOrphans(): void {
    // Each removal may add its own children to the list.
    while (orphans.length > 0) {
      const child = orphans.pop() as EntityId;
      if (parent[child] === 0 && removeWithParent[child]) removeEntity(world, child);
    }
    // The removals, and the game's observers of them, may have disturbed others.
    wakeDisturbed();
    for (const child of listMembers(awake)) states[child] = WAITING;
  }

  function place(child: EntityId): void {
    const leader = parent[child];
    const isLed = leader < capacity && (flags[leader] & POSITION) !== 0;
    states[child] = 0;
    setShare(child, isLed && fadeWithParent[child] ? shareFrom(leader) : 1);
    if (flags[child] & STATIC && isLed) letRest(child, leader);
    // Nothing would reset the pose of an entity that has no position, and its id's next owner would inherit it.
    if (!(flags[child] & POSITION)) return;
    const hostPose = hostPoses.size > 0 ? hostPoses.get(leader) : undefined;
    if (hostPose) follow(child, hostPose, 0);
    else if (isLed) follow(child, stores.Transform, leader);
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

  function placeAll(ids: Int32Array): void {
    for (let index = 0; index < ids.length; index++) {
      const child = ids[index];
      if (states[child] === 0) continue;
      if (parent[child] < capacity && states[parent[child]] === 0) place(child);
      else placeChain(child);
    }
  }

  getFeatures(world).beforeTick.push(() => {
    wakeDisturbed();
    takeStock();
    if (orphans.length > 0) removeOrphans();
    readHostPoses(hostPoses, world);
    placeAll(listMembers(awake));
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
