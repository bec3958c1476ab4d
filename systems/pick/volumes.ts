import type { World } from 'bitecs';
import type { vec3 } from 'gl-matrix';
import { getResource } from '../../components/ecs/world-state.ts';
import { type Quads } from '../view/quads.ts';
import type { View } from '../view/view.ts';

/** A pick's ray, relative to the view's eye. The direction has length 1. */
export interface Probe {
  origin: vec3;
  direction: vec3;
  view: View;
  /** Whether it runs along one of the camera's lines of sight, and so must agree with the picture. */
  seesAsCamera: boolean;
  /** False before the ray's start, and where the near or the far plane clips it. */
  reaches: (distance: number) => boolean;
}

export interface Crossing {
  /** Along the ray, to the surface. */
  distance: number;
  /** Along the ray, to where the depth test sees it. A flat picture of a surface is not where the surface is. */
  drawnAt: number;
  /** What the quad's blend mode judges. Without it, the surface is solid whatever the mode. */
  alpha?: number;
}

/** The models that quads stand for, where they show no image. */
export interface Volume {
  /** Of a ball about the quad's centre that holds it. */
  radius(quads: Quads, index: number): number;
  /** Bends it in the wind, in a copy of the quads. `leanFrom` gives the lean per unit of height for a foot. */
  lean(quads: Quads, index: number, leanFrom: (foot: vec3) => vec3): void;
  trace(quads: Quads, index: number, probe: Probe): Crossing | undefined;
}

const createHolder = (): { volume?: Volume } => ({});

export const getVolume = (world: World): Volume | undefined => getResource(world, createHolder).volume;

export function setVolume(world: World, volume: Volume): void {
  getResource(world, createHolder).volume = volume;
}
