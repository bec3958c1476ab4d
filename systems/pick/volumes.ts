import type { World } from 'bitecs';
import type { vec3 } from 'gl-matrix';
import { getResource } from '../../components/ecs/world-state.ts';
import { BANK_SHIFT, HIDDEN, type Quads } from '../view/quads.ts';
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

/** The body that an added pipeline's quad stands for. */
export interface Volume {
  /** Of a ball about the quad's centre that holds it. */
  radius(quads: Quads, index: number): number;
  trace(quads: Quads, index: number, probe: Probe): Crossing | undefined;
}

/** By bank. */
export type Volumes = (Volume | undefined)[];

const createVolumes = (): Volumes => Array.from({ length: (HIDDEN >> BANK_SHIFT) + 1 }, () => undefined);

export const getVolumes = (world: World): Volumes => getResource(world, createVolumes);

/** Has picks test a body in place of an added pipeline's quads. Without it, all of each quad is hit. */
export function setVolume(world: World, bank: number, volume: Volume): void {
  getVolumes(world)[bank] = volume;
}
