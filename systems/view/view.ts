import type { EntityId, World } from 'bitecs';
import { show } from '../../components/ecs/checks.ts';
import { grown } from '../../components/ecs/grown.ts';
import { getResource } from '../../components/ecs/world-state.ts';
import { createWind, type Wind } from '../../components/resources/wind.ts';
import { createFarField, type FarField } from './far-field.ts';
import type { ViewLight } from './lights.ts';
import { createQuads, type Quads } from './quads.ts';
import { SLIM } from './slim-quads.ts';
import { CLUSTER_SIZE, createStaticRecords, type StaticRecords } from './static-records.ts';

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

/** All that one camera saw in the last tick. Only BillboardSystem writes it, and what follows never reads the stores. */
export interface View extends Pose, ViewStatistics {
  camera: EntityId;
  /** Of a shadow view: the camera's view that its shadows are for. */
  shadowsFor?: View;
  /** Counts ticks, so that a renderer can tell when it has this picture already. */
  tick: number;
  /** False when nothing can show: a viewport of no size, or a bad number in the camera. */
  open: boolean;
  layers: number;
  sortByDepth: boolean;
  far: FarField;
  viewport: { x: number; y: number; width: number; height: number };
  /** The pose that billboards turn toward. Usually the same as the view's own. */
  faced: Pose;
  projection: Float64Array;
  /** Takes positions that are relative to the eye but along the world's axes. */
  clipFromEye: Float64Array;
  /** Six planes, relative to the eye, each a unit normal that points inward and an offset. */
  planes: Float64Array;
  /** The most that clip-space |x| − w, and w, can change per world unit. */
  sideSlope: number;
  wSlope: number;
  /** The longest move that shifts a point by at most half a device pixel anywhere in view, per unit of clip-space w. */
  halfPixel: number;
  /** Clip-space w at the near plane, or a lower bound for it. */
  nearestW: number;
  wind: Wind;
  /** The point lights that matter most. Undefined until the world has had one. */
  lights?: ViewLight[];
  /** The billboards that got a matrix of their own. */
  quads: Quads;
  /** The small ones that share a rotation instead. */
  slim: Quads;
  /** The clusters of Static billboards that are in view. Their ids are cluster numbers, and only those that need sorting count in `blendModes`. */
  clusters: Quads;
  /** The slim quads' rotations, and one per slot for the clusters that are too near to share one. */
  rotations: Quads;
  /** For each slot of the animated clusters: the frame that it shows in place of its record's, or an impostor's tile. */
  frames: Float32Array;
  frameCount: number;
  /** The records of the clusters' members. All the views of a world have the same. */
  statics: StaticRecords;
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

export function createView(camera: EntityId, statics = createStaticRecords()): View {
  return {
    ...createPose(),
    camera,
    shadowsFor: undefined,
    tick: 0,
    open: false,
    layers: 0,
    sortByDepth: false,
    far: createFarField(),
    viewport: { x: 0, y: 0, width: 0, height: 0 },
    faced: createPose(),
    projection: new Float64Array(16),
    clipFromEye: new Float64Array(16),
    planes: new Float64Array(24),
    sideSlope: Number.NaN,
    wSlope: Number.NaN,
    halfPixel: Number.NaN,
    nearestW: Number.NaN,
    wind: createWind(),
    lights: undefined,
    quads: createQuads(),
    slim: createQuads(0, SLIM),
    clusters: createQuads(),
    rotations: createQuads(),
    frames: new Float32Array(0),
    frameCount: 0,
    statics,
    visible: 0,
    culled: 0,
    skipped: 0,
  };
}

/** Makes room in `frames` for this many more clusters, and returns where they would end. */
export function reserveFrames(view: View, clusters: number): number {
  const end = view.frameCount + clusters * CLUSTER_SIZE;
  if (view.frames.length < end) view.frames = grown(view.frames, end * 2);
  return end;
}

/** Where visible ranges and fades are measured from. What the camera leaves out casts no shadow. */
export const watchingEye = (view: View): Float64Array => (view.shadowsFor ?? view).eye;

/** Whether a ball, relative to the eye, lies wholly outside one of the planes. With a NaN, it never does. */
export function isOutside(planes: Float64Array, x: number, y: number, z: number, radius: number): boolean {
  for (let at = 0; at < 24; at += 4)
    if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -radius) return true;
  return false;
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
