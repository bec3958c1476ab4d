/** For each texel of a square, how many texels away the nearest source is, up to 255. A diagonal step counts as one. */
export function distanceField(size: number, isSource: (texel: number) => boolean): Uint8Array {
  const distances = new Uint8Array(size * size);
  for (let texel = 0; texel < distances.length; texel++) distances[texel] = isSource(texel) ? 0 : 255;
  // Once forward and once backward, each texel learns from the four neighbours that came before it.
  // Rows run into one another, which can only make a distance too short.
  for (const step of [1, -1]) {
    for (let at = step > 0 ? 0 : distances.length - 1; at >= 0 && at < distances.length; at += step) {
      const row = at - step * size;
      const nearest = Math.min(
        distances[at - step] ?? 255,
        distances[row - 1] ?? 255,
        distances[row] ?? 255,
        distances[row + 1] ?? 255,
      );
      if (nearest + 1 < distances[at]) distances[at] = nearest + 1;
    }
  }
  return distances;
}
