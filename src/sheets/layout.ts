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
export interface Region extends Rectangle {
  name: string;
  /** Packed a quarter turn clockwise. */
  rotated: boolean;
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
  regions: Region[];
}

/** A function, so that only the animations that a game asks for are unrolled. */
export type Unroll = () => Region[];

/** One description file. */
export interface Layout {
  file: string;
  images: PackedImage[];
  /** A list of frame names may reach into the other files of a multipack. */
  animations: Map<string, string[] | Unroll>;
  /** The other files of a multipack. */
  related: string[];
}

export function setPivotInPixels(region: Region, [x, y]: number[]): void {
  const { width, height } = region.trim ?? region;
  region.pivot = [x / (width || 1), y / (height || 1)];
}
