import { type Color, clamp, mixColors, TURN } from './numbers.ts';

export type Brush = OffscreenCanvasRenderingContext2D;

export function paint(width: number, height: number, draw: (brush: Brush) => void): OffscreenCanvas {
  const canvas = new OffscreenCanvas(width, height);
  // Kept off the GPU, since addImage reads it back at once.
  draw(canvas.getContext('2d', { willReadFrequently: true }) as Brush);
  return canvas;
}

/** `shade` gets u and v from 0 to 1, from the top left, and gives red, green, blue and alpha from 0 to 1. */
export function paintPixels(
  width: number,
  height: number,
  shade: (u: number, v: number) => number[],
): ImageData {
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const color = shade(((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height);
    for (let channel = 0; channel < 4; channel++) image.data[pixel * 4 + channel] = color[channel] * 255;
  }
  return image;
}

export const fromHex = (hex: number): Color => [
  (hex >> 16) / 255,
  ((hex >> 8) & 255) / 255,
  (hex & 255) / 255,
];

export const toCss = ([red, green, blue]: Color): string =>
  `rgb(${(red * 255) | 0},${(green * 255) | 0},${(blue * 255) | 0})`;

/** The colour at `share` along evenly spaced stops. */
export function ramp(stops: number[], share: number): Color {
  const place = clamp(share, 0, 0.9999) * (stops.length - 1);
  const index = Math.floor(place);
  return mixColors(fromHex(stops[index]), fromHex(stops[index + 1]), place - index);
}

export function dab(
  brush: Brush,
  color: Color,
  x: number,
  y: number,
  long: number,
  short = long,
  angle = 0,
): void {
  brush.fillStyle = toCss(color);
  brush.beginPath();
  brush.ellipse(x, y, long, short, angle, 0, TURN);
  brush.fill();
}

export function stroke(brush: Brush, color: Color, width: number, [x0, y0, x1, y1]: number[]): void {
  brush.strokeStyle = toCss(color);
  brush.lineWidth = width;
  brush.lineCap = 'round';
  brush.beginPath();
  brush.moveTo(x0, y0);
  brush.lineTo(x1, y1);
  brush.stroke();
}
