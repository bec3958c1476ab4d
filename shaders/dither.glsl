float bayer2(vec2 pixel) {
  vec2 cell = mod(floor(pixel), 2.0);
  return fract(cell.x * 0.5 + cell.y * 0.75);
}

// An 8×8 ordered pattern, strictly between 0 and 1. A fade keeps the pixels where it is below the opacity.
float fadeDither() {
  vec2 pixel = gl_FragCoord.xy;
  return bayer2(pixel) + bayer2(pixel / 2.0) / 4.0 + bayer2(pixel / 4.0) / 16.0 + 1.0 / 128.0;
}

// Evenly spread noise. Quads with different seeds cover different pixels, so that layers of foliage add up.
float coverageDither(float seed) {
  return fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)) + seed * 0.618034) * 0.998 + 0.001;
}
