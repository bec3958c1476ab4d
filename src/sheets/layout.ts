/** What every format is read into. Lengths are image pixels, from the top left, and need not be whole. */

export interface Size {
  width: number;
  height: number;
}

export interface Rectangle extends Size {
  x: number;
  y: number;
}

/** Where one frame lies in its image. Its width and height are the upright ones. */
export interface SheetFrame extends Rectangle {
  name: string;
  /** The clockwise quarter turns with which it was packed, 0 to 3. */
  turns: number;
  /** Where the pixels lay before trimming, and the size before it. */
  trim?: Rectangle;
  /** In shares of the untrimmed size. */
  pivot?: [x: number, y: number];
  /** Seconds. */
  duration?: number;
}

export interface PackedImage {
  /** The file, as the description names it. */
  name: string | undefined;
  /** As the description states it. */
  size?: Size;
  resolution: number;
  filter?: 'linear' | 'nearest';
  /** Its colours are multiplied by their alpha already. */
  premultiplied?: boolean;
  /** The file of a normal map with the same layout. */
  normalMap?: string;
  frames: SheetFrame[];
}

/** A function, so that only the animations that a game asks for are unrolled. */
export type Unroll = () => SheetFrame[];

/** One description file. */
export interface Layout {
  file: string;
  images: PackedImage[];
  /** A list of frame names may reach into the other files of a multipack. */
  animations: Map<string, string[] | Unroll>;
  /** Aseprite's animations. A text says why one can't be played. */
  tags?: Map<string, Unroll | string>;
  /** The other files of a multipack. */
  related: string[];
}

export function setPivotInPixels(frame: SheetFrame, [x, y]: number[]): void {
  const { width, height } = frame.trim ?? frame;
  frame.pivot = [x / (width || 1), y / (height || 1)];
}

/** The whole pixels that a frame takes up in its image. Packers that scale a sheet write fractions. */
export function packedArea({ x, y, width, height, turns }: SheetFrame): Rectangle {
  const [left, top] = [Math.round(x), Math.round(y)];
  const [across, down] = turns % 2 ? [height, width] : [width, height];
  return { x: left, y: top, width: Math.round(x + across) - left, height: Math.round(y + down) - top };
}
