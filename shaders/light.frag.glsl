// The regl back end's lighting of a surface. Returns what multiplies its colour.
vec3 lightOn(Surface surface) {
  float sunShare = 1.0;
#if SHADOWS
  if (surface.receivesShadow) {
    vec3 point = surface.eyeRelative;
    if (hasFlag(surfaceFlags(), FLAG_CAST_SHADOW)) point = clearOfOwnShadow(surface, lightToSun, shadowSizes.z);
    sunShare = shadowLetsThrough(point, lightToSun);
  }
  // An unlit surface loses the sun's share of the daylight.
  if (!surface.lit) return 1.0 - (1.0 - sunShare) * lightOfSun / max(lightAmbient + lightOfSun, 1e-5);
#endif
  return surface.lit ? lightGathered(surface.eyeRelative, surface.normal, surface.scatter, sunShare) : vec3(1.0);
}
