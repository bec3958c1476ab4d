/** Sheet descriptions as the tools write them. */

export const entry = (x: number, y: number, w: number, h: number, more: object = {}) => ({
  frame: { x, y, w, h },
  rotated: false,
  trimmed: false,
  spriteSourceSize: { x: 0, y: 0, w, h },
  sourceSize: { w, h },
  ...more,
});

export const trimmed = (
  x: number,
  y: number,
  w: number,
  h: number,
  sourceWidth: number,
  sourceHeight: number,
) => ({
  trimmed: true,
  spriteSourceSize: { x, y, w, h },
  sourceSize: { w: sourceWidth, h: sourceHeight },
});

/** 1×1 frames in a row, as text, since an object would reorder names that look like integers. */
export function strip(names: string[], meta: object = {}, more: (index: number) => object = () => ({})) {
  const frames = names.map(
    (name, x) => `${JSON.stringify(name)}: ${JSON.stringify(entry(x, 0, 1, 1, more(x)))}`,
  );
  const about = { image: 'strip.png', size: { w: names.length, h: 1 }, ...meta };
  return `{ "frames": { ${frames.join(', ')} }, "meta": ${JSON.stringify(about)} }`;
}

const COLORS: Record<string, number[]> = {
  '.': [0, 0, 0, 0],
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
  y: [255, 255, 0, 255],
  m: [255, 0, 255, 255],
  c: [0, 255, 255, 255],
  w: [255, 255, 255, 255],
};

/** Pixels from rows of letters. */
export const art = (...rows: string[]) => ({
  width: rows[0].length,
  height: rows.length,
  data: Uint8ClampedArray.from(
    rows
      .join('')
      .split('')
      .flatMap((letter) => COLORS[letter]),
  ),
});
