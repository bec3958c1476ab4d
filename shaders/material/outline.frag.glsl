// Draws a band round a source's shape, by looking for that shape round each pixel.

#if OUTLINE
float strongestAround(vec2 centre, float pixels) {
  float strongest = 0.0;
  float directions = 4.0 * clamp(ceil(pixels), 2.0, 8.0);
  for (float nth = 0.0; nth < 64.0; nth++) {
    if (nth >= directions * (pixels > 1.5 ? 2.0 : 1.0)) break;
    // The second round looks nearer, for what is thinner than the band.
    float reach = nth < directions ? pixels : pixels * (mod(nth, 3.0) + 1.0) / 4.0;
    float angle = nth * 6.2831853 / directions;
    strongest = max(strongest, shapeAt(centre + uvPerPixel * vec2(cos(angle), sin(angle)) * reach));
  }
  return strongest;
}

// The band reaches the picture as an overlay, so that no light or tint changes it.
void addOutline(inout Surface surface) {
  if (outlineColorAndPixels.w < 0.05) return;
  float own = shapeAt(surface.uv);
  float around = strongestAround(surface.uv, outlineColorAndPixels.w);
  float covered = own;
#if SOLID
  // Even round thin leaves, the band is solid.
  float threshold = mix(recipe.x, 0.5, ignoresAlpha());
  around = cutoutCoverage(around, threshold, 0.0, 0.25) * step(0.004, around);
  covered = cutoutCoverage(own, threshold, surface.spread, 0.25) * step(0.004, own);
#endif
  float band = max(around - covered, 0.0);
  float share = band / max(around, 1e-5);
  surface.color.a = min(surface.color.a, own) + max(around - own, 0.0);
  surface.shows = max(own, around) > 0.5 * ignoresAlpha();

  vec4 overlay = mix(vec4(surface.overlay.rgb, 1.0) * surface.overlay.a, vec4(outlineColorAndPixels.rgb, 1.0), share);
  surface.overlay = vec4(overlay.rgb / max(overlay.a, 1e-5), overlay.a);
}
#endif
