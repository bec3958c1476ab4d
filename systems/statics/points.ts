import type { EntityId } from 'bitecs';
import type { TransformStore } from '../../components/transform.ts';

/** x, y, z and the entity id, side by side, so that splitting them reads memory in order. */
export type Points = Float64Array;

export function gatherPoints(ids: EntityId[], { x, y, z }: TransformStore): Points {
  const points = new Float64Array(ids.length * 4);
  for (let index = 0; index < ids.length; index++) {
    const eid = ids[index];
    points[index * 4] = x[eid];
    points[index * 4 + 1] = y[eid];
    points[index * 4 + 2] = z[eid];
    points[index * 4 + 3] = eid;
  }
  return points;
}

/** Writes the middle of the points' box to `centre`, and returns the axis along which the box is widest. */
export function measureBox(
  points: Points,
  first: number,
  end: number,
  centre: Float64Array,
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

/** Reorders the points so that none before `middle` lies past one after it, along the widest axis, which it returns. */
export function splitPoints(
  points: Points,
  first: number,
  middle: number,
  end: number,
  scratch: Float64Array,
): number {
  // A sample is enough to choose the axis.
  const axis = measureBox(points, first, end, scratch, Math.ceil((end - first) / 48));
  let low = first;
  let high = end - 1;
  while (low < high) {
    const pivot = points[middle * 4 + axis];
    let left = low;
    let right = high;
    while (left <= right) {
      while (points[left * 4 + axis] < pivot) left++;
      while (points[right * 4 + axis] > pivot) right--;
      if (left <= right) swap(points, left++, right--);
    }
    if (right < middle) low = left;
    if (middle < left) high = right;
  }
  return axis;
}

function swap(points: Points, a: number, b: number): void {
  for (let part = 0; part < 4; part++) {
    const value = points[a * 4 + part];
    points[a * 4 + part] = points[b * 4 + part];
    points[b * 4 + part] = value;
  }
}
