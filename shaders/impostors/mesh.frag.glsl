varying vec3 modelToEye;
varying float handedness;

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
  bool isDithered = translucent || (spread > 0.1 && recipe.y < 0.5);
  bool isLeftOut = isDithered && isGap(texel.a, recipe.y < 0.5 ? recipe.x : 0.0, spread, recipe.z);
  if (isDithered) texel /= max(texel.a, 1e-5);
  Surface surface = surfaceOf(texel, isDithered ? 0.0 : spread);
  setModelNormal(surface, partNormal(modelToEye));
  surface.shows = !isLeftOut && !isHiddenSide(handedness < 0.0);
  return surface;
}
