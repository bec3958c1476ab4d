import { ramp } from '../art/canvas.ts';
import { type Color, smoothstep } from '../art/numbers.ts';

export interface Daylight {
  bearing: number;
  elevation: number;
  /** Toward the sun, or at night the moon. */
  direction: number[];
  color: Color;
  ambient: Color;
  zenith: Color;
  /** Also the fog's colour. */
  horizon: Color;
  /** From 0 to 1. */
  stars: number;
}

/** Degrees. At a bearing of 0 the sun stands toward −z. Below an elevation of 0, night falls. */
export function daylight(bearing: number, elevation: number): Daylight {
  const [around, up] = [bearing, Math.abs(elevation)].map((degrees) => (degrees * Math.PI) / 180);
  // Night, dusk, evening, afternoon and noon.
  const day = (elevation + 15) / 60;
  const brighten = (color: Color): Color => color.map((value) => value * 1.1) as Color;
  return {
    bearing,
    elevation,
    direction: [Math.sin(around) * Math.cos(up), Math.sin(up), -Math.cos(around) * Math.cos(up)],
    color: brighten(ramp([0x101828, 0xc8602a, 0xdca868, 0xcdb890, 0xc0b8a0], day)),
    ambient: ramp([0x1c2640, 0x585470, 0x747c90, 0x7c8896, 0x808c9a], day),
    zenith: ramp([0x040816, 0x33406e, 0x4a7cb8, 0x3f7fcb, 0x3878d0], day),
    horizon: ramp([0x16223c, 0xd89a7a, 0xe0d6c4, 0xcfdde2, 0xc6dcec], day),
    stars: smoothstep(0, -12, elevation),
  };
}
