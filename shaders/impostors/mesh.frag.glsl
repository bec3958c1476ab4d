varying vec3 modelToEye;

#if SHADE
// A mesh has no picture to read elsewhere.
vec4 frameTexel(vec2 onFrame) {
  return partTexel();
}
#endif

Surface readSurface() {
  vec4 texel = partTexel();
  float spread = partSpread();
  // Layers of small leaves would all pick the same samples of a pixel, and a crown would come out thinner
  // than its impostor. So they are dithered by whole pixels, each leaf differently.
  bool isSmall = spread > 0.1 && recipe.y < 0.5;
  bool isGap = isSmall && isLeafGap(texel.a, recipe.x, spread, recipe.z);
  if (isSmall) texel /= max(texel.a, 1e-5);
  Surface surface = surfaceOf(texel, isSmall ? 0.0 : spread);
  setModelNormal(surface, partNormal(modelToEye));
  surface.shows = !isGap;
  return surface;
}
