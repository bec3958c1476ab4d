uniform sampler2D colors, surfaces;

varying vec3 sampling;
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
  return modelSurface(texture2D(colors, sampling.xy), texture2D(surfaces, sampling.xy).rgb, spreadOf(sampling.z));
}
