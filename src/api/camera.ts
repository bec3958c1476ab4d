import { addComponents, type EntityId, hasComponent, type World } from 'bitecs';
import {
  checkDirection,
  checkFlag,
  checkLayers,
  checkNumber,
  checkNumbers,
  checkOptionNames,
  checkPositive,
} from '../../components/ecs/checks.ts';
import { isMember } from '../../components/ecs/id-set.ts';
import { addPosition, getMadeHere, isUntranslated } from '../../components/ecs/loaded-ids.ts';
import { trackQuery } from '../../components/ecs/tracked-query.ts';
import { checkCurrent, checkEntity, getResource, getState } from '../../components/ecs/world-state.ts';
import { getCameraInputs, type Viewport } from '../../components/resources/camera-inputs.ts';
import { getStores } from '../../components/stores.ts';
import { checkTransformOptions, writeTransform } from '../../components/transform.ts';
import { aim } from './aim.ts';

export interface CameraOptions {
  position?: ArrayLike<number>;
  /** A quaternion: x, y, z, w. */
  rotation?: ArrayLike<number>;
  /** Aims the camera once, in place of `rotation`. */
  target?: ArrayLike<number>;
  up?: ArrayLike<number>;
  /** Radians. Makes the lens perspective. */
  fovY?: number;
  /** World units. Makes the lens orthographic. */
  orthoHeight?: number;
  near?: number;
  far?: number;
  layers?: number;
  /** Kept, and read each tick. */
  viewport?: Viewport;
  pixelRatio?: number;
  /** The host's eye-from-world matrix, instead of a pose. Kept, and read each tick. */
  view?: ArrayLike<number>;
  /** The host's clip-from-eye matrix, instead of a lens. Kept, and read each tick. */
  projection?: ArrayLike<number>;
  /** Billboards turn toward this entity instead: a head between two eyes, or the main camera. 0 undoes it. */
  faceToward?: EntityId;
  sortByDepth?: boolean;
}

const POSE_NAMES: (keyof CameraOptions)[] = ['position', 'rotation', 'target', 'up'];
// biome-ignore format: a list of words
const OPTION_NAMES: (keyof CameraOptions)[] = [
  ...POSE_NAMES, 'fovY', 'orthoHeight', 'near', 'far', 'layers',
  'viewport', 'pixelRatio', 'view', 'projection', 'faceToward', 'sortByDepth',
];

export function addCamera(
  world: World,
  eid: EntityId,
  options: CameraOptions & { viewport: Viewport },
): void {
  if (!options?.viewport) throw new TypeError('addCamera needs a viewport: a canvas, or { width, height }.');
  checkCurrent(world);
  checkCameraOptions(world, eid, options);
  const { Transform, Camera } = getStores(world);
  addPosition(world, eid);
  addComponents(world, eid, Transform, Camera);
  writeCamera(world, eid, options);
}

/** Changes only what it is given. */
export function setCamera(world: World, eid: EntityId, options: CameraOptions): void {
  checkCameraOptions(world, eid, options);
  if (!hasComponent(world, eid, getStores(world).Camera)) {
    throw new RangeError(`Entity ${eid} is not a camera. Call addCamera first.`);
  }
  writeCamera(world, eid, options);
}

function checkCameraOptions(world: World, eid: EntityId, options: CameraOptions): void {
  checkEntity(world, eid);
  checkOptionNames('A camera', options, OPTION_NAMES);
  checkTransformOptions(options);
  checkNumbers('target', options.target, 3);
  checkDirection('up', options.up);
  checkNumbers('view', options.view, 16);
  checkNumbers('projection', options.projection, 16);
  checkPositive('pixelRatio', options.pixelRatio);
  checkLayers(options.layers);
  if (options.faceToward !== undefined && options.faceToward !== 0) checkEntity(world, options.faceToward);
  if (options.viewport !== undefined) {
    checkNumber('viewport.width', options.viewport?.width ?? null, 0);
    checkNumber('viewport.height', options.viewport.height ?? null, 0);
    checkNumbers('viewport x and y', [options.viewport.x ?? 0, options.viewport.y ?? 0], 2);
  }
  checkFlag('sortByDepth', options.sortByDepth);
  if ([options.fovY, options.orthoHeight, options.near, options.far].some((value) => value !== undefined))
    checkLens(world, eid, options);
}

function checkLens(world: World, eid: EntityId, options: CameraOptions): void {
  const { Camera } = getStores(world);
  const { fovY, orthoHeight, near = Camera.near[eid], far = Camera.far[eid] } = options;
  checkPositive('fovY', fovY);
  checkNumber('fovY, in radians,', fovY, 0, 3.14);
  checkPositive('orthoHeight', orthoHeight);
  const names = Object.keys(options) as (keyof CameraOptions)[];
  const lens = names.findLast((name) => (name === 'fovY' || name === 'orthoHeight') && options[name]);
  const orthographic = lens ? lens === 'orthoHeight' : Camera.orthoHeight[eid] > 0;
  (orthographic ? checkNumber : checkPositive)('near', near);
  if (orthographic || far !== Infinity) checkNumber('far', far);
  if (far <= near) throw new RangeError(`far is ${far} and near is ${near}. Give a far beyond near.`);
}

function forgetRemoved(world: World): void {
  const { Camera } = getStores(world);
  const inputs = getCameraInputs(world);
  trackQuery(world, Camera).onRemove.push((eid) => inputs.delete(eid));
  // Otherwise billboards would turn toward whatever gets that id next.
  trackQuery(world, getState(world).positionComponent).onRemove.push((eid) => {
    for (const camera of inputs.keys()) if (Camera.faceToward[camera] === eid) Camera.faceToward[camera] = 0;
  });
}

function writeCamera(world: World, eid: EntityId, options: CameraOptions): void {
  const { Transform, Camera } = getStores(world);
  getResource(world, forgetRemoved);
  const allInputs = getCameraInputs(world);
  const wasLoaded = !allInputs.has(eid) && !isMember(getMadeHere(world), eid);
  if (wasLoaded && isUntranslated(world, Camera.faceToward[eid])) Camera.faceToward[eid] = 0;
  const inputs = allInputs.get(eid) ?? {};
  allInputs.set(eid, inputs);

  // In the order given, so that the last of two rival options wins.
  for (const name of Object.keys(options) as (keyof CameraOptions)[]) {
    const value = options[name];
    if (value === undefined) continue;
    if (POSE_NAMES.includes(name)) inputs.view = undefined;
    else if (name in Camera) Camera[name as keyof typeof Camera][eid] = Number(value);
    else Object.assign(inputs, { [name]: value });
    if (name === 'fovY' || name === 'orthoHeight') inputs.projection = undefined;
    if (name === 'fovY') Camera.orthoHeight[eid] = 0;
  }
  writeTransform(Transform, eid, options);
  if (options.up) inputs.up = Array.from(options.up);
  if (options.target || options.up) aim(Transform, eid, options.target, inputs.up ?? [0, 1, 0]);
}
