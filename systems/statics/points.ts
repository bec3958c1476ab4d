import { POSITION } from '../view/static-records.ts';

/** x, y, z and a place in the lobby, side by side, so that splitting them reads memory in order. */
export type Points = Float64Array;

/** The points from `first` up to `middle` lie below the plane, and the others above it. */
export interface Cut {
  axis: number;
  plane: number;
  middle: number;
}

/** So slight a lean changes no cluster's shape, but tells apart the rows of a grid. Only points at one spot then tie. */
const LEAN = 2 ** -20;

export const heightOf = (points: Points, at: number, axis: number): number =>
  points[at + axis] + LEAN * (points[at] * Math.SQRT2 + points[at + 1] * Math.E + points[at + 2] * Math.PI);

export function gatherPoints(places: number[], positions: Float64Array): Points {
  const points = new Float64Array(places.length * 4);
  for (let index = 0; index < places.length; index++) {
    for (let axis = 0; axis < 3; axis++)
      points[index * 4 + axis] = positions[places[index] * POSITION + axis];
    points[index * 4 + 3] = places[index];
  }
  return points;
}

/** Writes the middle of the points' box to `centre`, and returns the axis along which the box is widest. */
export function measureBox(
  points: Points,
  first: number,
  end: number,
  centre: number[] | Float64Array,
  step = 1,
): number {
  let widest = 0;
  let widestSize = -1;
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let index = first; index < end; index += step) {
      const value = points[index * 4 + axis];
      if (value < least) least = value;
      if (value > most) most = value;
    }
    centre[axis] = (least + most) / 2;
    if (most - least <= widestSize) continue;
    widest = axis;
    widestSize = most - least;
  }
  return widest;
}

/**
 * Cuts the points across their widest axis, at about `middle`. A few at one spot stay on one side: solid quads there
 * tie in depth, and only inside one cluster are they drawn in their right order.
 */
export function cutPoints(points: Points, first: number, middle: number, end: number): Cut {
  // A sample is enough to choose the axis.
  const axis = measureBox(points, first, end, [], Math.ceil((end - first) / 48));
  select(points, first, middle, end, axis);
  const plane = heightOf(points, middle * 4, axis);
  let cut = middle;
  let below = -Infinity;
  for (let index = middle - 1; index >= first; index--) {
    const height = heightOf(points, index * 4, axis);
    if (height === plane) swap(points, index, --cut);
    else if (height > below) below = height;
  }
  const isCrowd = middle - cut > (middle - first) / 2;
  return isCrowd ? { axis, plane, middle } : { axis, plane: (below + plane) / 2, middle: cut };
}

/** Reorders the points so that none before `middle` is higher than one after it. */
function select(points: Points, first: number, middle: number, end: number, axis: number): void {
  for (let low = first, high = end - 1; low < high;) {
    const pivot = heightOf(points, middle * 4, axis);
    let left = low;
    let right = high;
    while (left <= right) {
      while (heightOf(points, left * 4, axis) < pivot) left++;
      while (heightOf(points, right * 4, axis) > pivot) right--;
      if (left <= right) swap(points, left++, right--);
    }
    if (right < middle) low = left;
    if (middle < left) high = right;
  }
}

function swap(points: Points, a: number, b: number): void {
  for (let part = 0; part < 4; part++) {
    const value = points[a * 4 + part];
    points[a * 4 + part] = points[b * 4 + part];
    points[b * 4 + part] = value;
  }
}
