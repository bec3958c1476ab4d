import type { EntityId, World } from 'bitecs';
import { mat4, vec3 } from 'gl-matrix';
import {
  checkDirection,
  checkLayers,
  checkNumber,
  checkNumbers,
  checkOptionNames,
} from '../../components/ecs/checks.ts';
import { getEntityFlags, SAME_AS_TICKED } from '../../components/ecs/entity-flags.ts';
import { getPixelRatio } from '../../components/resources/camera-inputs.ts';
import { getFrameTable } from '../../components/resources/frames.ts';
import { castRay, type Hit, type Ray } from '../../systems/pick/cast-ray.ts';
import { findOverlapping } from '../../systems/pick/overlap.ts';
import type { Search } from '../../systems/pick/surface.ts';
import { getVolume } from '../../systems/pick/volumes.ts';
import { type CameraChoice, createView, getView, getViews, type View } from '../../systems/view/view.ts';

export interface PickRectangleOptions extends CameraChoice {
  /** Billboards that share no bit with this mask are passed through. */
  layers?: number;
}

export interface PickOptions extends PickRectangleOptions {
  /** Texels of less alpha are passed through. Defaults to 0.1. `Cutout` goes by its cutoff instead. */
  minAlpha?: number;
}

const ALL_LAYERS = -1;
/** In half viewports. A rectangle of no width would leave it to rounding whether anything is inside. */
const HAIR = 1e-9;

function chooseView(world: World, call: string, options: PickOptions, more: string[]): View {
  checkOptionNames(call, options, ['camera', 'layers', ...more]);
  checkLayers(options.layers);
  checkNumber('minAlpha', options.minAlpha, 0, 1);
  // A pointer can move before the first tick, when nothing shows yet.
  return getViews(world).size === 0 ? createView(0) : getView(world, options.camera);
}

/** From CSS pixels, y down, to the viewport's −1 to 1, y up. */
function toClipSpace(world: World, { camera, viewport }: View, x: number, y: number): [number, number] {
  checkNumber('x', x ?? null);
  checkNumber('y', y ?? null);
  const ratio = getPixelRatio(world, camera);
  return [(2 * x * ratio) / viewport.width - 1, 1 - (2 * y * ratio) / viewport.height];
}

function searchOf(world: World, view: View, { layers = ALL_LAYERS }: PickRectangleOptions): Search {
  const { flags } = getEntityFlags(world);
  const isAlive = (eid: EntityId): boolean => (flags[eid] & SAME_AS_TICKED) !== 0;
  return { view, frames: getFrameTable(world), volume: getVolume(world), layers, isAlive };
}

const cast = (world: World, view: View, ray: Ray, options: PickOptions): Hit | null =>
  castRay(searchOf(world, view, options), ray, options.minAlpha ?? 0.1);

/** What the last tick shows in front at a point: CSS pixels from the viewport's top left, as in a pointer event. */
export function pick(world: World, x: number, y: number, options: PickOptions = {}): Hit | null {
  const view = chooseView(world, 'pick', options, ['minAlpha']);
  const [across, up] = toClipSpace(world, view, x, y);
  const eyeFromClip = view.open && mat4.invert([], view.clipFromEye);
  if (!eyeFromClip || Math.abs(across) > 1 || Math.abs(up) > 1) return null;

  // Not the far plane, which may be at infinity.
  const [near, beyond] = [-1, 0].map((depth) => vec3.transformMat4([], [across, up, depth], eyeFromClip));
  const direction = vec3.normalize([], vec3.subtract([], beyond, near));
  const origin = vec3.scaleAndAdd(
    [],
    near,
    direction,
    -vec3.dot(near, view.back) / vec3.dot(direction, view.back),
  );
  return cast(world, view, { origin, direction, start: -Infinity }, options);
}

/** The first hit along a ray in world space, among the billboards that the camera saw in the last tick. */
export function pickRay(
  world: World,
  origin: ArrayLike<number>,
  direction: ArrayLike<number>,
  options: PickOptions = {},
): Hit | null {
  const view = chooseView(world, 'pickRay', options, ['minAlpha']);
  checkNumbers('origin', origin ?? null, 3);
  checkDirection('direction', direction ?? null);
  const ray = {
    origin: vec3.subtract([], Array.from(origin), view.eye),
    direction: vec3.normalize([], Array.from(direction)),
    start: 0,
  };
  return cast(world, view, ray, options);
}

/** Every billboard of the last tick that overlaps the rectangle between two points, in no particular order. */
export function pickRectangle(
  world: World,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  options: PickRectangleOptions = {},
): EntityId[] {
  const view = chooseView(world, 'pickRectangle', options, []);
  const first = toClipSpace(world, view, x0, y0);
  const second = toClipSpace(world, view, x1, y1);
  const sides = [0, 1].flatMap((axis) => [
    Math.max(Math.min(first[axis], second[axis]) - HAIR, -1),
    Math.min(Math.max(first[axis], second[axis]) + HAIR, 1),
  ]);
  if (!view.open || sides[0] > sides[1] || sides[2] > sides[3]) return [];
  return findOverlapping(searchOf(world, view, options), sides);
}
