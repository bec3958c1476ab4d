import { vec3 } from 'gl-matrix';
import type { View } from './view.ts';

/**
 * Gusts are three waves that travel over the ground, a long one straight downwind and two shorter ones aslant.
 * Wavelengths are in world units, periods in seconds, and `turn` in radians about the vertical.
 */
const WAVES = [
  { wavelength: 37, period: 5.3, turn: 0, weight: 0.25 },
  { wavelength: 13, period: 2.3, turn: 0.7, weight: 0.1 },
  { wavelength: 3.1, period: 1.3, turn: -1.1, weight: 0.05 },
];

/** The wind as one eye has it in one tick. These are uniforms of shaders/material/material.vert.glsl. */
export interface Gusts {
  windLean: vec3;
  /** Three wave vectors. */
  windWaves: number[];
  /** At the eye, so that float32 stays exact far from the origin and late in the game. */
  windPhases: number[];
  windWeights: number[];
}

export function gustsOf({ wind: { direction, strength, time }, eye }: View): Gusts {
  const heading = Math.atan2(direction[2], direction[0]);
  const waves = WAVES.map(({ wavelength, turn }) =>
    vec3.scale([], [Math.cos(heading + turn), 0, Math.sin(heading + turn)], (2 * Math.PI) / wavelength),
  );
  const phaseOf = (nth: number): number =>
    vec3.dot(waves[nth], eye) - (2 * Math.PI * time) / WAVES[nth].period;
  return {
    windLean: vec3.scale([], Array.from(direction), strength),
    windWaves: waves.flatMap((wave) => Array.from(wave)),
    windPhases: WAVES.map((_, nth) => phaseOf(nth) % (2 * Math.PI)),
    windWeights: WAVES.map(({ weight }) => weight),
  };
}

/** How far the wind moves a point of a billboard with this foot and sway, per unit of height. */
export function leanAt(
  { windLean, windWaves, windPhases, windWeights }: Gusts,
  eyeRelativeFoot: vec3,
  sway: number,
): vec3 {
  let gust = 1;
  windWeights.forEach((weight, nth) => {
    gust += weight * (Math.sin(vec3.dot(windWaves.slice(nth * 3), eyeRelativeFoot) + windPhases[nth]) - 1);
  });
  return vec3.scale([], windLean, gust * sway);
}
