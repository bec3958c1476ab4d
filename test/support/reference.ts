import { type BillboardOptions, Facing } from 'bitecs-billboards';
import { vec3, vec4 } from 'gl-matrix';

/** The manual's rules, written plainly and slowly. It shares no code with the module. */

export type Vector = number[];

export const plus = (a: Vector, b: Vector, times = 1) => a.map((value, axis) => value + b[axis] * times);
export const minus = (a: Vector, b: Vector) => plus(a, b, -1);
export const scaled = (a: Vector, times: number) => a.map((value) => value * times);
export const dot = (a: Vector, b: Vector) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const cross = (a: Vector, b: Vector) => vec3.cross([], a, b) as Vector;
export const lengthOf = (a: Vector) => Math.hypot(...a);
export const unit = (a: Vector) => scaled(a, 1 / lengthOf(a));
export const turned = (a: Vector, rotation: Vector) => vec3.transformQuat([], a, unit(rotation)) as Vector;
export const project = (matrix: Vector, point: Vector) =>
  vec4.transformMat4([], [point[0], point[1], point[2], 1], matrix) as Vector;
const without = (a: Vector, part: Vector) => plus(a, part, -dot(a, part));

export interface Head {
  eye: Vector;
  up: Vector;
  back: Vector;
  orthographic: boolean;
}

export interface Quad extends BillboardOptions {
  position: Vector;
  rotation: Vector;
  scale: Vector;
  size: Vector;
  pivot: Vector;
  axis: Vector;
  roll: number;
  facing: Facing;
}

/** `sine` nears 0 where the two directions that define the basis coincide, and any basis will do. */
export function basisOf({ position, rotation, axis, facing }: Quad, head: Head) {
  const toEye = head.orthographic ? head.back : unit(minus(head.eye, position));
  const withUp = (look: Vector, hint: Vector) => ({
    look,
    up: unit(without(hint, look)),
    pair: [look, hint],
  });
  const about = (up: Vector, hint: Vector) => ({ up, look: unit(without(hint, up)), pair: [up, hint] });
  const { look, up, pair } = {
    [Facing.None]: () => withUp(turned([0, 0, 1], rotation), turned([0, 1, 0], rotation)),
    [Facing.Point]: () => withUp(toEye, head.up),
    [Facing.PointUpright]: () => withUp(toEye, unit(axis)),
    [Facing.View]: () => withUp(head.back, head.up),
    [Facing.AxisX]: () => about([1, 0, 0], toEye),
    [Facing.AxisY]: () => about([0, 1, 0], toEye),
    [Facing.AxisZ]: () => about([0, 0, 1], toEye),
    [Facing.Axis]: () => about(unit(axis), toEye),
    [Facing.ViewAxis]: () => about(unit(axis), head.back),
  }[facing]();
  return { right: cross(up, look), up, look, sine: lengthOf(cross(pair[0], pair[1])) || 0 };
}

export function columnsOf(quad: Quad, head: Head) {
  const { right, up, look, sine } = basisOf(quad, head);
  const { roll, size, scale, pivot, position } = quad;
  const across = scaled(plus(scaled(right, Math.cos(roll)), up, Math.sin(roll)), size[0] * scale[0]);
  const along = scaled(plus(scaled(up, Math.cos(roll)), right, -Math.sin(roll)), size[1] * scale[1]);
  const centre = plus(plus(position, across, 0.5 - pivot[0]), along, 0.5 - pivot[1]);
  return { right: across, up: along, look, centre, sine };
}

// biome-ignore format: a square
const CORNERS = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

export const cornersOf = ({ right, up, centre }: { right: Vector; up: Vector; centre: Vector }) =>
  CORNERS.map(([x, y]) => plus(plus(centre, right, x), up, y));

/** Whether anything is left of a polygon in clip space once all six planes have cut it. */
export function touchesView(polygon: Vector[]) {
  let left = polygon;
  for (let plane = 0; plane < 6; plane++) {
    const height = (point: Vector) => point[3] + (plane & 1 ? -1 : 1) * point[plane >> 1];
    left = left.flatMap((from, index, all) => {
      const to = all[(index + 1) % all.length];
      const [a, b] = [height(from), height(to)];
      return [...(a >= 0 ? [from] : []), ...(a * b < 0 ? [plus(from, minus(to, from), a / (a - b))] : [])];
    });
  }
  return left.length > 0;
}
