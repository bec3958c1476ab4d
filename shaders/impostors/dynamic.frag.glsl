uniform sampler2D colors, surfaces;

varying vec4 sampling;
#if OUTLINE || SHADE
varying vec3 tileSquare; // its centre in the atlas, and half its side
#endif

#if OUTLINE || SHADE
vec4 frameTexel(vec2 onFrame) {
  vec2 away = pixelsTo(onFrame);
  vec2 place = BESIDE(sampling.xy, away);
  vec2 offCentre = abs(place - tileSquare.xy);
  return texture2D(colors, place) * step(max(offCentre.x, offCentre.y), tileSquare.z);
}
#endif

Surface readSurface() {
  vec4 color = texture2D(colors, sampling.xy);
  vec4 normalAndDepth = texture2D(surfaces, sampling.xy);
  Surface surface = modelSurface(color, normalAndDepth.rgb, spreadOf(sampling.z));
  // The tile's depths are a perspective camera's, whose near and far planes touch the ball.
  float nearness = clamp(1.0 - 2.0 * normalAndDepth.a / max(color.a, 1e-3), -1.0, 1.0);
  raiseSurface(surface, (nearness + sampling.w) / (1.0 + nearness * sampling.w), color.a);
  return surface;
}
