/** CSS pixels: the centre of a square image, from the top left, and its side. Its label goes below it. */
interface Tile {
  x: number;
  y: number;
  size: number;
}

export const LABEL = { width: 122, height: 40 };
const GAP = 0.1;

/** A grid with the number of columns that gives the largest images, and leaves room for their labels. */
export function arrangeTiles(count: number, width: number, height: number): Tile[] {
  const grids = Array.from({ length: Math.max(Math.floor(width / LABEL.width), 1) }, (_, nth) => {
    const columns = nth + 1;
    const [across, down] = [width / columns, height / Math.ceil(count / columns)];
    return { columns, across, down, size: Math.min(across, down - LABEL.height) * (1 - GAP) };
  });
  const { columns, across, down, size } = grids.reduce((best, grid) => (grid.size > best.size ? grid : best));
  return Array.from({ length: count }, (_, nth) => ({
    x: ((nth % columns) + 0.5) * across,
    y: (Math.floor(nth / columns) + 0.5) * down - LABEL.height / 2,
    size: Math.max(size, 8),
  }));
}
