import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { ramp } from '../art/canvas.ts';
import { type Color, mix, mixColors, noise, roughNoise, smoothstep } from '../art/numbers.ts';

/** Metres. Water fills whatever lies below a height of 0. */
export interface Land {
  heightAt: (x: number, z: number) => number;
  colorAt: (x: number, z: number, height: number) => Color;
}

export interface TreeSite {
  kind: number;
  /** Metres. */
  height: number;
}

const GRASS = [0x476b2a, 0x6c8c34, 0x9aa446, 0xb5a856];
/** By kind: spruce, oak, birch and maple. */
const TREE_HEIGHTS = [17, 12, 13.5, 11];

const grassAt = (x: number, z: number, patch: number): Color =>
  ramp(GRASS, roughNoise(x / patch, z / patch, 3));

/** From 0 in a meadow to 1 deep in the woods. */
const woodsAt = (x: number, z: number, height: number): number =>
  smoothstep(0.24, 0.42, roughNoise(x / 85 + 3, z / 85 + 11, 2)) * smoothstep(0.7, 2.5, height);

/** Endless rolling hills, with a lake at the origin. */
export const HILLS: Land = {
  heightAt(x, z) {
    const hills = roughNoise(x / 300 + 20.4, z / 300 + 7.3, 3) * 110 - 22;
    const fromLake = Math.sqrt(x * x * 0.6 + z * z) + (noise(x / 45, z / 45) - 0.5) * 55;
    const island = 8.5 * smoothstep(30, 0, Math.hypot((x - 14) * 0.8, z + 18));
    return mix(-4, hills, smoothstep(10, 260, fromLake)) + island;
  },
  colorAt(x, z, height) {
    const floor = mixColors(grassAt(x, z, 40), [0.27, 0.31, 0.14], woodsAt(x, z, height) * 0.8);
    return mixColors([0.74, 0.67, 0.5], floor, smoothstep(0.1, 1, height));
  },
};

/** A good place to start a walk: by the lake, facing the woods. */
export const MEADOW = { x: 146, z: -8, yaw: 0.75 };

/** What one stands on, or swims in. */
export const surfaceAt = (x: number, z: number): number => Math.max(HILLS.heightAt(x, z), 0);

/** Whether the hills stand between two points. Picks know only billboards, so a game has to ask this itself. */
export function isBehindHill(eye: ReadonlyVec3, point: ReadonlyVec3): boolean {
  const steps = Math.ceil(vec3.distance(eye, point) * 2);
  for (let step = 1; step <= steps; step++) {
    const [x, y, z] = vec3.lerp([], eye, point, step / steps);
    if (y < surfaceAt(x, z)) return true;
  }
  return false;
}

/** Flat grass, trodden bare within `radius` of the origin. */
export function createClearing(radius: number): Land {
  return {
    heightAt: () => 0,
    colorAt(x, z) {
      const out = Math.hypot(x, z) / radius + (roughNoise(x / 2.5, z / 2.5, 2) - 0.5) * 0.7;
      return mixColors([0.66, 0.56, 0.4], grassAt(x, z, 9), smoothstep(0.6, 1.1, out));
    },
  };
}

/** What grows at a spot on the hills, if anything. `luck` and `vigour` are random, from 0 to 1. */
export function treeAt(
  x: number,
  z: number,
  height: number,
  luck: number,
  vigour: number,
): TreeSite | undefined {
  if (height < 0.7 || luck > woodsAt(x, z, height) + 0.03) return undefined;
  const scatter = (luck * 97) % 1;
  const isConifer = noise(x / 70, z / 70 + 40) + height / 160 + (scatter - 0.5) * 0.7 > 0.66;
  const stand = noise(x / 38 + 9, z / 38) + (((luck * 991) % 1) - 0.5) * 0.6;
  const kind = isConifer ? 0 : stand < 0.45 ? 1 : stand < 0.72 ? 2 : 3;
  return { kind, height: TREE_HEIGHTS[kind] * mix(0.65, 1.2, vigour) };
}
