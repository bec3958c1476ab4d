import { type EntityId, hasComponent, type World } from 'bitecs';
import { mat4, vec3 } from 'gl-matrix';
import { getState } from '../../components/ecs/world-state.ts';
import { getCameraInputs } from '../../components/resources/camera-inputs.ts';
import { getWind } from '../../components/resources/wind.ts';
import { getStores } from '../../components/stores.ts';
import { readPoseMatrix } from '../../components/transform.ts';
import type { LightCamera } from '../view/shadow-views.ts';
import { createPose, type Pose, type View } from '../view/view.ts';

/** Fills in everything about a view that doesn't depend on billboards. */
export function readCamera(world: World, view: View): void {
  const { camera, viewport, projection, clipFromEye } = view;
  const { positionComponent } = getState(world);
  const stores = getStores(world);
  const { Camera } = stores;
  const inputs = getCameraInputs(world).get(camera);
  if (!inputs?.viewport) {
    throw new Error(
      `Camera ${camera} has no viewport. Give it one with setCamera(world, ${camera}, { viewport }).`,
    );
  }
  const { x = 0, y = 0, width, height } = inputs.viewport;
  viewport.x = x;
  viewport.y = y;
  viewport.width = width;
  viewport.height = height;

  if (inputs.projection) projection.set(inputs.projection);
  else projectLens(projection, world, camera, width / height);
  // `clipFromEye` serves as scratch until it gets its own value.
  const faced = Camera.faceToward[camera];
  if (faced && hasComponent(world, faced, positionComponent)) {
    if (view.faced === view) view.faced = createPose();
    readPose(view.faced, clipFromEye, world, faced);
  } else {
    view.faced = view;
  }
  readPose(view, clipFromEye, world, camera);
  view.layers = Camera.layers[camera] | 0;
  view.sortByDepth = view.orthographic || Camera.sortByDepth[camera] !== 0;
  finishView(world, view);
}

/** The same for a shadow view. */
export function readLight(world: World, view: View, light: LightCamera | undefined): void {
  view.open = false;
  if (!light?.main.open) return;
  const { main, width, height, layers = main.layers } = light;
  Object.assign(view, { shadowsFor: main, camera: main.camera, layers, statics: main.statics });
  Object.assign(view.viewport, { width, height });
  view.projection.set(light.projection);
  view.clipFromEye.set(light.worldFromEye);
  readAxes(view, view.clipFromEye);
  view.orthographic = view.projection[11] === 0;
  // The six views of a point light must turn a caster alike, so they face one upright pose.
  view.faced = view.orthographic ? view : { ...createPose(), eye: view.eye };
  finishView(world, view);
}

/** Starts from the view's pose as a matrix in `clipFromEye`. */
function finishView(world: World, view: View): void {
  const { projection, clipFromEye } = view;
  const { width, height } = view.viewport;
  clipFromEye[12] = clipFromEye[13] = clipFromEye[14] = 0;
  const invertible = mat4.invert(clipFromEye, clipFromEye) !== null;
  mat4.multiply(clipFromEye, projection, clipFromEye);
  extractPlanes(view);

  Object.assign(view.wind, getWind(world));
  const { eye } = view;
  const sum = eye[0] + eye[1] + eye[2] + view.sideSlope + view.halfPixel + clipFromEye[14];
  view.open = width > 0 && height > 0 && invertible && Number.isFinite(sum) && view.halfPixel > 0;
}

function projectLens(projection: Float64Array, world: World, camera: EntityId, aspect: number): void {
  const { fovY, orthoHeight, near, far } = getStores(world).Camera;
  const top = orthoHeight[camera] / 2;
  if (top > 0) mat4.ortho(projection, -top * aspect, top * aspect, -top, top, near[camera], far[camera]);
  else mat4.perspective(projection, fovY[camera], aspect, near[camera], far[camera]);
}

/** Also leaves the entity's pose as a matrix in `worldFromEye`. */
function readPose(pose: Pose, worldFromEye: Float64Array, world: World, eid: EntityId): void {
  const { Transform, Camera } = getStores(world);
  const inputs = getCameraInputs(world).get(eid);
  if (inputs?.view) {
    worldFromEye.set(inputs.view);
    if (!mat4.invert(worldFromEye, worldFromEye)) worldFromEye.fill(Number.NaN);
  } else {
    readPoseMatrix(worldFromEye, Transform, eid);
  }
  readAxes(pose, worldFromEye);
  pose.orthographic = inputs?.projection ? inputs.projection[11] === 0 : Camera.orthoHeight[eid] > 0;
}

function readAxes(pose: Pose, worldFromEye: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    pose.up[axis] = worldFromEye[4 + axis];
    pose.back[axis] = worldFromEye[8 + axis];
    pose.eye[axis] = worldFromEye[12 + axis];
  }
  vec3.normalize(pose.up, pose.up);
  vec3.normalize(pose.back, pose.back);
}

function extractPlanes(view: View): void {
  const { planes, clipFromEye: clip, projection } = view;
  let topSlope = 0;
  view.sideSlope = 0;
  for (let plane = 0; plane < 6; plane++) {
    const row = plane >> 1;
    const sign = plane & 1 ? -1 : 1;
    const at = plane * 4;
    for (let part = 0; part < 4; part++) planes[at + part] = clip[part * 4 + 3] + sign * clip[part * 4 + row];
    const slope = Math.sqrt(
      planes[at] * planes[at] + planes[at + 1] * planes[at + 1] + planes[at + 2] * planes[at + 2],
    );
    if (row === 0) view.sideSlope = Math.max(view.sideSlope, slope);
    if (row === 1) topSlope = Math.max(topSlope, slope);
    // An infinite far plane has no normal. All zeros let everything pass.
    for (let part = 0; part < 4; part++) planes[at + part] = slope > 0 ? planes[at + part] / slope : 0;
  }
  view.wSlope = Math.sqrt(clip[3] * clip[3] + clip[7] * clip[7] + clip[11] * clip[11]);
  // A move shows most at the edge of the view, where perspective stretches it.
  const [across, up] = [view.sideSlope * view.viewport.width, topSlope * view.viewport.height];
  view.halfPixel = across * up > 0 ? 1 / Math.sqrt(across * across + up * up) : 0;
  // An oblique near plane, as mirrors use, has no one depth.
  const oblique = projection[2] !== 0 || projection[6] !== 0;
  const nearZ = -(projection[14] + projection[15]) / (projection[10] + projection[11]);
  view.nearestW = oblique ? 0 : projection[11] * nearZ + projection[15];
}
