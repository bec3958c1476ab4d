import { ramp } from '../art/canvas.ts';
import { type Color, mix, smoothstep } from '../art/numbers.ts';

export interface Daylight {
  bearing: number;
  elevation: number;
  /** The moon stands opposite. */
  toSun: number[];
  /** What the sun adds to the sky and the clouds. It lasts a while after sunset. */
  glow: Color;
  zenith: Color;
  /** Also the fog's colour. */
  horizon: Color;
  /** From 0 to 1. */
  night: number;
  /** For `setSunlight`. At night it is the moon's. */
  sunlight: { direction: number[]; color: number[]; ambient: Color };
}

/** Degrees of elevation, at which the night is darkest. */
export const NIGHTFALL = -20;

const MOONLIGHT = [0.28, 0.37, 0.56];
// Each has a colour for every 10° of elevation from nightfall up, and its last holds beyond.
const GLOW = [0x101828, 0x301828, 0xf05a20, 0xffa858, 0xf0c488, 0xe0c8a0, 0xd0c4a8, 0xb8b098, 0xa8a490];
const AMBIENT = [0x1e2846, 0x303858, 0x706c90, 0x8484a0, 0x848ca0, 0x8892a4, 0x8a96a6];
const ZENITH = [0x040816, 0x101a3c, 0x33406e, 0x44669e, 0x4a7cb8, 0x3f7fcb, 0x3878d0];
const HORIZON = [0x16223c, 0x4a3c5c, 0xe08e68, 0xf0c498, 0xe0d6c4, 0xcfdde2, 0xc6dcec];

/** Degrees. At a bearing of 0 the sun stands toward −z. Below an elevation of 0, night falls. */
export function daylight(bearing: number, elevation: number): Daylight {
  const [around, up] = [bearing, elevation].map((degrees) => (degrees * Math.PI) / 180);
  const toSun = [Math.sin(around) * Math.cos(up), Math.sin(up), -Math.cos(around) * Math.cos(up)];
  const [glow, ambient, zenith, horizon] = [GLOW, AMBIENT, ZENITH, HORIZON].map((stops) =>
    ramp(stops, (elevation - NIGHTFALL) / 10 / (stops.length - 1)),
  );
  const night = smoothstep(-2, -14, elevation);
  // A low sun glares, as it does to an eye that has adjusted to the dusk.
  const glare = mix(1.6, 1, smoothstep(5, 28, elevation)) * smoothstep(0, 2.5, elevation);
  // Both are dark where the one takes over from the other, so no shadow jumps.
  const sunlight =
    elevation > 0
      ? { direction: toSun, color: glow.map((part) => part * glare), ambient }
      : { direction: toSun.map((part) => -part), color: MOONLIGHT.map((part) => part * night), ambient };
  return { bearing, elevation, toSun, glow, zenith, horizon, night, sunlight };
}
