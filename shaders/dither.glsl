#ifdef DITHER_MOVES
uniform vec2 ditherOffset; // keeps a shadow map's pattern in place in the world
#endif

// WebGL1 declares `gl_FragCoord` mediump, which may be 16 bits: too few for arithmetic on a large canvas.
vec4 exactFragCoord() {
  highp vec4 copy = gl_FragCoord;
  return copy;
}

vec2 pixelCentre() {
  vec2 pixel = exactFragCoord().xy;
#ifdef DITHER_MOVES
  pixel += ditherOffset;
#endif
  return pixel;
}

float bayer2(vec2 pixel) {
  vec2 cell = mod(floor(pixel), 2.0);
  return fract(cell.x * 0.5 + cell.y * 0.75);
}

// An 8×8 ordered pattern, strictly between 0 and 1. A fade keeps the pixels where it is below the opacity.
float fadeDither() {
  vec2 pixel = pixelCentre();
  return bayer2(pixel) + bayer2(pixel / 2.0) / 4.0 + bayer2(pixel / 4.0) / 16.0 + 1.0 / 128.0;
}

// Evenly spread noise. Quads with different seeds cover different pixels, so that layers of foliage add up.
float coverageDither(float seed) {
  return fract(dot(floor(pixelCentre()), vec2(0.7548777, 0.5698403)) + seed * 0.618034) * 0.998 + 0.001;
}

// How much of an image's alpha at this mip level is the average of finer detail. mipmaps.ts works the steps out.
float spreadAt(vec4 steps, float level) {
  return dot(steps, clamp((level - vec4(0.0, 1.0, 2.0, 4.0)) * vec4(1.0, 1.0, 0.5, 0.5), 0.0, 1.0));
}

// A hard cutoff would thin foliage out as its mips blur. This estimates the share of the finer texels that pass:
// spread widens the step into a ramp, and soft-edged leaves still answer to the cutoff. `slope` is the least ramp.
float cutoutCoverage(float alpha, float cutoff, float spread, float slope) {
  cutoff *= CUTOFF_SLACK;
  float blur = min(1.6 * sqrt(spread), 1.0);
  float shifted = alpha + 4.0 * blur * (1.0 - spread) * (0.5 - cutoff) * alpha * (1.0 - alpha);
  return clamp((shifted - cutoff) / clamp(max(blur, slope), 1e-5, 1.0) + cutoff, 0.0, 1.0);
}
