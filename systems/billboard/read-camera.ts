import { type EntityId, hasComponent, type World } from 'bitecs';
import { mat4, quat, vec3 } from 'gl-matrix';
import { getCameraInputs } from '../../components/camera-inputs.ts';
import { getState, getStores } from '../../components/world-state.ts';
import type { Pose, View } from './view.ts';

/** Fills in everything about a view that doesn't depend on billboards. */
export function readCamera(world: World, view: View): void {
  const { camera, viewport, projection, clipFromEye } = view;
  const { stores, positionComponent } = getState(world);
  const { Camera } = stores;
  const inputs = getCameraInputs(world).get(camera);
  if (!inputs?.viewport) {
    throw new Error(
      `Camera ${camera} has no viewport. Give it one with setCamera(world, ${camera}, { viewport }).`,
    );
  }
  const { x = 0, y = 0, width, height } = inputs.viewport;
  Object.assign(viewport, { x, y, width, height });

  if (inputs.projection) projection.set(inputs.projection);
  else projectLens(projection, world, camera, width / height);
  mat4.multiply(clipFromEye, projection, readPose(view, world, camera));
  extractPlanes(view.planes, clipFromEye);

  const faced = Camera.faceToward[camera];
  readPose(view.faced, world, faced && hasComponent(world, faced, positionComponent) ? faced : camera);
  view.layers = Camera.layers[camera] | 0;
  view.sortByDepth = view.orthographic || Camera.sortByDepth[camera] !== 0;
  view.open =
    width > 0 && height > 0 && view.eye.every(Number.isFinite) && clipFromEye.every(Number.isFinite);
}

function projectLens(projection: Float64Array, world: World, camera: EntityId, aspect: number): void {
  const { fovY, orthoHeight, near, far } = getStores(world).Camera;
  const top = orthoHeight[camera] / 2;
  if (top > 0) mat4.ortho(projection, -top * aspect, top * aspect, -top, top, near[camera], far[camera]);
  else mat4.perspective(projection, fovY[camera], aspect, near[camera], far[camera]);
}

/** Returns the view matrix without its translation. Plain arrays keep gl-matrix in float64. */
function readPose(pose: Pose, world: World, eid: EntityId): mat4 {
  const { Transform, Camera } = getStores(world);
  const { view, projection } = getCameraInputs(world).get(eid) ?? {};
  const worldFromEye: number[] = [];
  if (view) {
    if (!mat4.invert(worldFromEye, Array.from(view)))
      worldFromEye.push(...new Float64Array(16).fill(Number.NaN));
  } else {
    const { x, y, z, rotationX, rotationY, rotationZ, rotationW } = Transform;
    const rotation = quat.normalize([], [rotationX[eid], rotationY[eid], rotationZ[eid], rotationW[eid]]);
    mat4.fromRotationTranslation(worldFromEye, rotation, [x[eid], y[eid], z[eid]]);
  }
  pose.eye.set(worldFromEye.slice(12, 15));
  vec3.normalize(pose.up, worldFromEye.slice(4, 7));
  vec3.normalize(pose.back, worldFromEye.slice(8, 11));
  pose.orthographic = projection ? projection[11] === 0 : Camera.orthoHeight[eid] > 0;
  return mat4.invert([], worldFromEye.fill(0, 12, 15)) ?? worldFromEye.fill(Number.NaN);
}

function extractPlanes(planes: Float64Array, clip: Float64Array): void {
  for (let plane = 0; plane < 6; plane++) {
    const row = plane >> 1;
    const sign = plane & 1 ? -1 : 1;
    const at = plane * 4;
    for (let part = 0; part < 4; part++) planes[at + part] = clip[part * 4 + 3] + sign * clip[part * 4 + row];
    const length = Math.hypot(planes[at], planes[at + 1], planes[at + 2]);
    // An infinite far plane has no normal. All zeros let everything pass.
    for (let part = 0; part < 4; part++) planes[at + part] = length > 0 ? planes[at + part] / length : 0;
  }
}
