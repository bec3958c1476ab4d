const STRENGTH = 0.6;

/**
 * Steepens the coverage of one captured tile, ahead of the blur that filtering and blending views will add.
 * Clear texels stay clear. Colour and normal are multiplied by coverage, so they follow it.
 */
export function sharpenCoverage(color: Uint8Array, surface: Uint8Array, pixels: number): void {
  const before = color.slice();
  const row = pixels * 4;
  for (let at = row + 3; at < color.length - row; at += 4) {
    const coverage = before[at];
    if (coverage === 0) continue;
    const around = (before[at - 4] + before[at + 4] + before[at - row] + before[at + row]) / 4;
    color[at] = Math.min(Math.max(Math.round(coverage + STRENGTH * (coverage - around)), 0), 255);
    for (let channel = at - 3; channel < at; channel++) {
      color[channel] = Math.min(Math.round((color[channel] * color[at]) / coverage), 255);
      surface[channel] = Math.min(Math.round((surface[channel] * color[at]) / coverage), 255);
    }
  }
}
