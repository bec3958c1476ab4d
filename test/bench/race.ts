import type { Driver } from '../browser/chromium.ts';
import type { Scene } from './scenes/scene.ts';

/** Write a whole-frame race once for each, with the driver at the end of its name. Its GPU twin is made for it. */
export const SOFTWARE_DRIVERS = ['swiftshader', 'llvmpipe'] as const;

/** Sets a scene up and returns the work of one frame, which is what gets timed. */
export type Enter = (canvas: HTMLCanvasElement, scene: Scene) => (() => void) | Promise<() => void>;

export interface Contender {
  name: string;
  /** Imports late, so that a realm holds one contender's code and Node holds none. */
  load(): Promise<Enter>;
  peer?: boolean;
  /** How many quads it must draw: those in view (the default), every one, or any number. */
  draws?: 'visible' | 'all' | 'unchecked';
}

/** One contender on one scene, in a realm of its own. */
export interface Lane extends Contender {
  scene(): Scene;
  /** Frames lived through before the race. They are numbered below zero. */
  pastFrames?: number;
}

export interface LaneResult {
  name: string;
  peer: boolean;
  /** Milliseconds a frame. */
  median: number;
  mean: number;
  p99: number;
  longest: number;
  /** The GPU's own median, from timer queries. NaN without a GPU, or where it doesn't say. */
  gpuTime: number;
  /** Milliseconds from nothing to the end of the first frame. */
  setUp: number;
  /** In the last frame. */
  quads: number;
  draws: number;
  /** Bytes, in races that weigh: held after the last frame, and allocated by the median frame. */
  heap: number;
  gpu: number;
  allocated: number;
}

/** A figure that a race reports. With a bound it is a target. */
export interface Figure {
  label: string;
  value: number;
  unit: '×' | 'ms' | 'B';
  /** Of a ratio: the milliseconds of what is tested, and of what it is held against. */
  times?: [tested: number, against: number];
  atLeast?: number;
  atMost?: number;
}

/** The result of the named lane, or of the fastest of several. All NaN when none of them ran. */
export type Results = (...lanes: { name: string }[]) => LaneResult;

export interface Race {
  name: string;
  lanes: Lane[];
  /** Timed frames. Half as many again come first, to warm up. */
  frames: number;
  figures(results: Results): Figure[];
  /** Draws for real on this driver and waits for the pixels. Without it, draws are counted and dropped. */
  wholeFrameOn?: Driver;
  /** Times first uses: nothing warms up, and the browser is new, so that no shader is cached. */
  cold?: boolean;
  /** Times the set-up too: this many times over, one lane at a time, each time in new realms. */
  setUps?: number;
  /** Measures memory, which needs the flags that the command line gives Chromium. */
  weighs?: boolean;
}

export const lanesOn = (scene: () => Scene, ...contenders: Contender[]): Lane[] =>
  contenders.map((contender) => ({ ...contender, scene }));
