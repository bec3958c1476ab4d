import type { EntityId, World } from 'bitecs';
import { show } from '../../components/ecs/checks.ts';
import { getResource } from '../../components/ecs/world-state.ts';
import { createQuads, type Quads } from './quads.ts';

/** Where a camera stands and how it is turned, in world space. */
export interface Pose {
  eye: Float64Array;
  up: Float64Array;
  back: Float64Array;
  orthographic: boolean;
}

/** Where these two start in `View.planes`. Left, right, bottom and top come before them. */
export const NEAR_PLANE = 16;
export const FAR_PLANE = 20;

/** What one camera saw in the last tick. Only BillboardSystem writes it. */
export interface View extends Pose {
  camera: EntityId;
  /** Counts ticks, so that a renderer can tell when it has this picture already. */
  tick: number;
  /** False when nothing can show: a viewport of no size, or a bad number in the camera. */
  open: boolean;
  layers: number;
  sortByDepth: boolean;
  viewport: { x: number; y: number; width: number; height: number };
  /** The pose that billboards turn toward. Usually the same as the view's own. */
  faced: Pose;
  projection: Float64Array;
  /** Takes positions that are relative to the eye but along the world's axes. */
  clipFromEye: Float64Array;
  /** Six planes, relative to the eye, each a unit normal that points inward and an offset. */
  planes: Float64Array;
  /** The most that clip-space |x| − w, and |y| − w, can change per world unit. */
  sideSlope: number;
  topSlope: number;
  /** Clip-space w at the near plane, or a lower bound for it. */
  nearestW: number;
  /** The billboards that got a matrix of their own. */
  quads: Quads;
  /** The clusters of Static billboards that are drawn from their records at rest. Their ids are cluster numbers. */
  shared: Quads;
  /** For those of them that are too near to share one rotation, a rotation per slot. */
  rotations: Quads;
  visible: number;
  culled: number;
  skipped: number;
}

export interface ViewStatistics {
  /** Static billboards count by whole clusters, so a few just outside the view are among these. */
  visible: number;
  /** Outside the view, its layers or their own range. */
  culled: number;
  /** Hidden for a bad number. */
  skipped: number;
}

export interface CameraChoice {
  /** May be left out while the world has only one camera. */
  camera?: EntityId;
}

export function createPose(): Pose {
  return {
    eye: new Float64Array(3),
    up: Float64Array.of(0, 1, 0),
    back: Float64Array.of(0, 0, 1),
    orthographic: false,
  };
}

export function createView(camera: EntityId): View {
  return {
    ...createPose(),
    camera,
    tick: 0,
    open: false,
    layers: 0,
    sortByDepth: false,
    viewport: { x: 0, y: 0, width: 0, height: 0 },
    faced: createPose(),
    projection: new Float64Array(16),
    clipFromEye: new Float64Array(16),
    planes: new Float64Array(24),
    sideSlope: Number.NaN,
    topSlope: Number.NaN,
    nearestW: Number.NaN,
    quads: createQuads(),
    shared: createQuads(),
    rotations: createQuads(),
    visible: 0,
    culled: 0,
    skipped: 0,
  };
}

const createViews = (): Map<EntityId, View> => new Map();

export const getViews = (world: World): Map<EntityId, View> => getResource(world, createViews);

export function getView(world: World, camera?: EntityId): View {
  const views = getViews(world);
  if (views.size === 0) throw new Error('No camera has seen this world yet. Run BillboardSystem first.');
  if (camera === undefined && views.size > 1) {
    throw new Error(`This world has ${views.size} cameras. Name one with { camera }.`);
  }
  const view = camera === undefined ? views.values().next().value : views.get(camera);
  if (!view)
    throw new RangeError(
      `Entity ${show(camera)} was not a camera in the last tick. Run BillboardSystem after addCamera.`,
    );
  return view;
}
