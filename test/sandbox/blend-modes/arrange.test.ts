import { expect, test } from 'vitest';
import { arrangeTiles, LABEL } from '../../../sandbox/blend-modes/arrange.ts';

test.for([
  [390, 420],
  [594, 310],
  [550, 400],
  [1130, 820],
])('on a canvas of %i × %i, every tile and label is whole and clear of the others', ([width, height]) => {
  const boxes = arrangeTiles(11, width, height).map(({ x, y, size }) => {
    expect(size).toBeGreaterThan(50);
    const half = Math.max(size, LABEL.width) / 2;
    return { left: x - half, right: x + half, top: y - size / 2, bottom: y + size / 2 + LABEL.height };
  });
  for (const box of boxes) {
    expect(Math.min(box.left, box.top, width - box.right, height - box.bottom)).toBeGreaterThanOrEqual(0);
    const met = boxes.filter(
      (other) =>
        other.left < box.right && box.left < other.right && other.top < box.bottom && box.top < other.bottom,
    );
    expect(met).toEqual([box]);
  }
});
