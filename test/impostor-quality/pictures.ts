/** A picture's side in pixels. The model is 128 tall in it. */
export const SIDE = 208;
export const SKY = [140, 184, 235].map((byte) => byte / 255);

/** Bottom row first, from 0 to 1. */
export interface Picture {
  /** Red, green and blue over the sky. */
  color: Float32Array;
  coverage: Float32Array;
}

const PIXELS = SIDE * SIDE;
const blank = (): Picture => ({ color: new Float32Array(PIXELS * 3), coverage: new Float32Array(PIXELS) });

/** From a larger picture, drawn over transparent black with no antialiasing. */
export function fromSamples(bytes: Uint8Array, samples: number): Picture {
  const { color, coverage } = blank();
  const weight = 1 / samples ** 2;
  for (let y = 0, at = 0; y < SIDE * samples; y++) {
    for (let x = 0; x < SIDE * samples; x++, at += 4) {
      const pixel = Math.floor(y / samples) * SIDE + Math.floor(x / samples);
      const hit = bytes[at + 3] > 0;
      coverage[pixel] += hit ? weight : 0;
      for (let channel = 0; channel < 3; channel++)
        color[pixel * 3 + channel] += weight * (hit ? bytes[at + channel] / 255 : SKY[channel]);
    }
  }
  return { color, coverage };
}

/** The same drawing over the sky and over black: where they differ, the background shows. */
export function fromTwoBackgrounds(overSky: Uint8Array, overBlack: Uint8Array): Picture {
  const { color, coverage } = blank();
  for (let pixel = 0; pixel < PIXELS; pixel++) {
    for (let channel = 0; channel < 3; channel++)
      color[pixel * 3 + channel] = overSky[pixel * 4 + channel] / 255;
    coverage[pixel] = 1 - (overSky[pixel * 4 + 2] - overBlack[pixel * 4 + 2]) / 255 / SKY[2];
  }
  return { color, coverage };
}

/** What 8 bits can lose. */
const ROUNDING = 0.01;

/** More than half covered. With four samples many pixels are exactly half, and those go by their neighbours. */
function isInSilhouette({ coverage }: Picture, pixel: number) {
  if (Math.abs(coverage[pixel] - 0.5) > ROUNDING) return coverage[pixel] > 0.5;
  const around = coverage[pixel - 1] + coverage[pixel + 1] + coverage[pixel - SIDE] + coverage[pixel + SIDE];
  return around / 4 > 0.5 - ROUNDING;
}

/** The silhouettes' intersection over their union. */
export function overlap(a: Picture, b: Picture) {
  let [both, either] = [0, 0];
  for (let pixel = 0; pixel < PIXELS; pixel++) {
    const [inA, inB] = [isInSilhouette(a, pixel), isInSilhouette(b, pixel)];
    both += +(inA && inB);
    either += +(inA || inB);
  }
  return both / either;
}

/** The mean absolute difference in colour. */
export function difference(a: Picture, b: Picture) {
  let sum = 0;
  for (let at = 0; at < PIXELS * 3; at++) sum += Math.abs(a.color[at] - b.color[at]);
  return sum / (PIXELS * 3);
}

/** The summed image gradient. */
export function sharpness({ color }: Picture) {
  let sum = 0;
  for (let at = 0; at < (PIXELS - SIDE) * 3; at++)
    sum += Math.hypot(color[at + 3] - color[at], color[at + SIDE * 3] - color[at]);
  return sum;
}

export const area = ({ coverage }: Picture) => coverage.reduce((sum, share) => sum + share, 0);

/** The model's own mean colour, without the sky behind it. */
export function brightness(picture: Picture) {
  const behind = (PIXELS - area(picture)) * (SKY[0] + SKY[1] + SKY[2]);
  return (picture.color.reduce((sum, value) => sum + value, 0) - behind) / 3 / area(picture);
}

/** Rows of pictures with a caption each, as a data URL. */
export function contactSheet(rows: { caption: string; pictures: Picture[] }[]) {
  const canvas = document.createElement('canvas');
  canvas.width = SIDE * Math.max(...rows.map(({ pictures }) => pictures.length));
  canvas.height = SIDE * rows.length;
  const context = canvas.getContext('2d')!;
  rows.forEach(({ caption, pictures }, row) => {
    pictures.forEach(({ color }, column) => {
      const image = new ImageData(SIDE, SIDE);
      for (let pixel = 0; pixel < PIXELS; pixel++) {
        const flipped = (SIDE - 1 - Math.floor(pixel / SIDE)) * SIDE + (pixel % SIDE);
        image.data.set(
          [...color.subarray(pixel * 3, pixel * 3 + 3), 1].map((value) => value * 255),
          flipped * 4,
        );
      }
      context.putImageData(image, column * SIDE, row * SIDE);
    });
    context.font = '13px sans-serif';
    context.fillText(caption, 4, row * SIDE + 14);
  });
  return canvas.toDataURL();
}
