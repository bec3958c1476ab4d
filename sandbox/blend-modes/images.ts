import { paint, paintPixels, ramp, toCss } from '../art/canvas.ts';
import { type Color, clamp, mix, mixColors, roughNoise, smoothstep, TURN } from '../art/numbers.ts';

const SIZE = 256;
const RAINBOW = [0xff4060, 0xffb020, 0x60e060, 0x20c8ff, 0x9060ff, 0xff4060];

function paintRound(shade: (out: number, angle: number) => number[]): ImageData {
  return paintPixels(SIZE, SIZE, (u, v) =>
    shade(Math.hypot(u - 0.5, v - 0.5) * 2, Math.atan2(u - 0.5, v - 0.5)),
  );
}

/** Their alpha varies apart from their colour, which is what tells the modes apart. */
export const SAMPLES: Record<string, () => ImageData> = {
  Flower: () =>
    paintRound((out, angle) => {
      const petal = Math.abs(Math.cos(angle * 4));
      const edge = 0.62 + 0.33 * petal ** 0.7;
      const heart = smoothstep(0.22, 0.2, out);
      const color = ramp(RAINBOW, angle / TURN + 0.5).map((value) =>
        Math.max(value * (0.7 + 0.3 * petal), heart),
      );
      const inside = smoothstep(edge, edge - 0.02, out);
      return [
        ...mixColors([0.16, 0.3, 0.4], color as Color, inside),
        mix(0.15, clamp(1.6 - out * 1.2), inside),
      ];
    }),
  Glow: () =>
    paintRound((out) => [...ramp([0xffffff, 0xffd060, 0xe04010, 0x000000], out), smoothstep(1, 0.1, out)]),
  Rings: () =>
    paintRound((out) => [...ramp(RAINBOW, out), out < 1 ? 0.55 - 0.45 * Math.cos(out * TURN * 4) : 0]),
};

/** A sunset over ridges, so that each row of tiles has light and dark behind it. */
export function paintBackdrop(): OffscreenCanvas {
  const [width, height] = [1600, 900];
  return paint(width, height, (brush) => {
    const fillDown = (top: number, bottom: number, stops: number[], shares: number[]): void => {
      const gradient = brush.createLinearGradient(0, top, 0, bottom);
      shares.forEach((share, index) =>
        gradient.addColorStop(index / (shares.length - 1), toCss(ramp(stops, share))),
      );
      brush.fillStyle = gradient;
    };
    fillDown(0, height * 0.36, [0x1c2a58, 0x6a4c80, 0xe09a70], [0, 0.5, 1]);
    brush.fillRect(0, 0, width, height);
    for (let ridge = 0; ridge < 6; ridge++) {
      const top = height * (0.2 + ridge * 0.125);
      fillDown(
        top,
        top + 220,
        [0xf0b088, 0xa86c88, 0x54508a, 0x243660, 0x101c38],
        [0.42 + ridge * 0.11, ridge * 0.09],
      );
      brush.beginPath();
      for (let x = 0; x <= width; x += 4)
        brush.lineTo(x, top + (roughNoise(x / 260, ridge * 5, 5) - 0.25) * 200);
      brush.lineTo(width, height);
      brush.lineTo(0, height);
      brush.fill();
    }
  });
}
