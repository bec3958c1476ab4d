import { addComponent, type EntityId, hasComponent, type World } from 'bitecs';
import { checkDirection, checkFlag, checkNumbers } from '../../components/ecs/checks.ts';
import { forEachSurvivor } from '../../components/ecs/entity-ids.ts';
import { addPosition } from '../../components/ecs/loaded-ids.ts';
import { checkEntity, getState } from '../../components/ecs/world-state.ts';
import { getStores } from '../../components/stores.ts';
import { type AttachmentStores, getAttachments } from '../../systems/attachment/attachments.ts';
import { cycleError } from '../../systems/attachment/families.ts';
import { checkAddCall, type Entities, writeComponent } from './write-component.ts';

export interface AttachmentOptions {
  /** Any entity with a position. */
  parent: EntityId;
  /** In the parent's space. */
  offset?: ArrayLike<number>;
  /** A quaternion, relative to the parent's. Defaults to the entity's own when it is first attached. */
  rotation?: ArrayLike<number>;
  /** False follows only the parent's position: the offset is in world space, and the rotation is left alone. */
  turns?: boolean;
  /** Removes the entity in the tick after its parent goes. By default it stays where it was. */
  removeWithParent?: boolean;
  /** By default the entity fades and hides with its parent. False shows it by its own opacity and layers alone. */
  fadeWithParent?: boolean;
}

// biome-ignore format: a list of words
const OPTION_NAMES: (keyof AttachmentOptions)[] = [
  'parent', 'offset', 'rotation', 'turns', 'removeWithParent', 'fadeWithParent',
];

export const getAttachmentStores = (world: World): AttachmentStores => getAttachments(world).stores;

/** BillboardSystem moves the entity with its parent from now on. A second call changes only what it is given. */
export function addAttachment(world: World, entities: Entities, options: AttachmentOptions): void {
  const ids = checkAddCall('addAttachment', world, entities, options, OPTION_NAMES);
  if (!options?.parent)
    throw new TypeError('addAttachment needs a parent: the id of an entity with a position.');
  const { parent, offset, rotation, turns, removeWithParent, fadeWithParent } = options;
  checkEntity(world, parent);
  if (!hasComponent(world, parent, getState(world).positionComponent))
    throw new RangeError(`The parent, entity ${parent}, has no position. Add its Transform component first.`);
  checkNumbers('offset', offset, 3);
  checkDirection('rotation', rotation, 4);
  checkFlag('turns', turns);
  checkFlag('removeWithParent', removeWithParent);
  checkFlag('fadeWithParent', fadeWithParent);
  const { Attachment } = getAttachmentStores(world);
  const { families } = getAttachments(world);
  for (const eid of ids) {
    const cycle = Attachment.parent[eid] !== parent && families.findCycle(eid, parent);
    if (cycle) throw cycleError(cycle);
  }

  const { Transform } = getStores(world);
  const { rotationX, rotationY, rotationZ, rotationW } = Transform;
  forEachSurvivor(world, ids, (eid) => {
    const isNew = !hasComponent(world, eid, Attachment);
    const turn = rotation ?? (isNew ? [rotationX[eid], rotationY[eid], rotationZ[eid], rotationW[eid]] : []);
    addPosition(world, eid);
    addComponent(world, eid, Transform);
    // biome-ignore format: a row for each option
    writeComponent(world, eid, Attachment, {
      parent, turns, removeWithParent, fadeWithParent,
      offsetX: offset?.[0], offsetY: offset?.[1], offsetZ: offset?.[2],
      rotationX: turn[0], rotationY: turn[1], rotationZ: turn[2], rotationW: turn[3],
    });
    families.relist(eid);
  });
}
