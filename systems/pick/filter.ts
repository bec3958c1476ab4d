/** A value between texels, as the GPU filters it. `x` and `y` count texels from the image's corner. */
export function filtered(x: number, y: number, valueAt: (column: number, row: number) => number): number {
  const [column, row] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
  const mix = (from: number, to: number, share: number): number => from + (to - from) * share;
  const alongRow = (at: number): number =>
    mix(valueAt(column, at), valueAt(column + 1, at), x - 0.5 - column);
  return mix(alongRow(row), alongRow(row + 1), y - 0.5 - row);
}

export const clampTexel = (texel: number, side: number): number => Math.min(Math.max(texel, 0), side - 1);
