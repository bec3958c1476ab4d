import { addComponent, type EntityId, removeComponent, type World } from 'bitecs';
import {
  checkDirection,
  checkInteger,
  checkNumbers,
  checkOptionNames,
  show,
} from '../../components/ecs/checks.ts';
import { getEntityFlags, touchIfStatic } from '../../components/ecs/entity-flags.ts';
import { forEachSurvivor, isRemoved } from '../../components/ecs/entity-ids.ts';
import { addPosition } from '../../components/ecs/loaded-ids.ts';
import { removeEntities } from '../../components/ecs/remove-entities.ts';
import { checkCurrent, checkEntity, checkFits, getState } from '../../components/ecs/world-state.ts';
import { type FrameId, getFrame } from '../../components/resources/frames.ts';
import { getStores } from '../../components/stores.ts';
import { addEntities } from './add-entities.ts';
import {
  BILLBOARD_OPTION_NAMES,
  type BillboardOptions,
  checkBillboardOptions,
  writeBillboard,
} from './billboard-options.ts';

/** Each array has one value, or one run of values, per billboard. The other options apply to all. */
export interface BulkBillboardOptions extends BillboardOptions {
  /** x, y, z */
  positions?: ArrayLike<number>;
  /** x, y, z, w */
  rotations?: ArrayLike<number>;
  /** One number each. */
  scales?: ArrayLike<number>;
  /** Width and height, or one height each. */
  sizes?: ArrayLike<number>;
  rolls?: ArrayLike<number>;
  /** Red, green, blue */
  colors?: ArrayLike<number>;
  frames?: ArrayLike<FrameId>;
}

const LIST_WIDTHS = { positions: 3, rotations: 4, scales: 1, sizes: 2, rolls: 1, colors: 3, frames: 1 };

function addBillboardComponents(world: World, eid: EntityId, isStatic?: boolean): void {
  const { Transform, Billboard, BlendMode, Static } = getStores(world);
  addPosition(world, eid);
  if (getState(world).hostComponent) addComponent(world, eid, Transform);
  addComponent(world, eid, Billboard);
  addComponent(world, eid, BlendMode);
  if (isStatic) addComponent(world, eid, Static);
}

/** On an entity that is a billboard already, it changes only what it is given. */
export function addBillboard(world: World, eid: EntityId, options: BillboardOptions = {}): void {
  checkCurrent(world);
  checkEntity(world, eid);
  checkOptionNames('addBillboard', options, BILLBOARD_OPTION_NAMES);
  const frame = checkBillboardOptions(world, options);
  if (isRemoved(world, eid)) return;
  writeBillboard(world, eid, options, frame);
  addBillboardComponents(world, eid, options.static);
  if (options.static === false) removeComponent(world, eid, getStores(world).Static);
  touchIfStatic(getEntityFlags(world), eid);
}

/** Makes `count` new billboard entities and returns their ids. If one doesn't fit, none is made. */
export function addBillboards(world: World, count: number, options: BulkBillboardOptions = {}): Uint32Array {
  const state = getState(world);
  checkInteger(`With capacity ${state.capacity}, count`, count ?? null, 0, state.capacity - 1);
  checkOptionNames('addBillboards', options, [...BILLBOARD_OPTION_NAMES, ...Object.keys(LIST_WIDTHS)]);
  const sharedFrame = checkBillboardOptions(world, options);

  // One options object is refilled for every billboard, so both calls write the stores the same way.
  const each: Record<string, unknown> & BillboardOptions = { ...options };
  const refills = Object.entries(LIST_WIDTHS).flatMap(([plural, fullWidth]) => {
    const list = options[plural as keyof typeof LIST_WIDTHS];
    if (list === undefined) return [];
    const width = plural === 'sizes' && list?.length === count ? 1 : fullWidth;
    checkNumbers(plural, list, count * width);
    const name = plural.slice(0, -1);
    const values = new Float64Array(width);
    each[name] = values;
    return { name, list, width, values };
  });
  const { rotations = [] } = options;
  for (let at = 0; at < rotations.length; at += 4) {
    if (!(rotations[at] || rotations[at + 1] || rotations[at + 2] || rotations[at + 3]))
      checkDirection(`rotations, at billboard ${at / 4},`, [0, 0, 0, 0], 4);
  }
  const frames = options.frames && Array.from(options.frames, (id) => getFrame(world, id));

  const ids = addEntities(world, count);
  for (let index = 0; index < count; index++) {
    for (let nth = 0; nth < refills.length; nth++) {
      const { name, list, width, values } = refills[nth];
      if (width === 1) each[name] = list[index];
      else for (let part = 0; part < width; part++) values[part] = list[index * width + part];
    }
    writeBillboard(world, ids[index], each, frames ? frames[index] : sharedFrame);
  }
  forEachSurvivor(world, ids, (eid) => addBillboardComponents(world, eid, options.static));
  return ids;
}

/** Removes the entities. `ids` may be the live result of a query. */
export function removeBillboards(world: World, ids: ArrayLike<EntityId>): void {
  checkCurrent(world);
  const { capacity } = getState(world);
  if (typeof ids !== 'object' || !ids) throw new TypeError(`ids is ${show(ids)}. Give a list of entity ids.`);
  const doomed = Array.from(ids);
  for (const eid of doomed) checkFits(eid, capacity);
  removeEntities(world, doomed);
}
