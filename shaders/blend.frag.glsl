// Applies the blend mode to a surface.

#if SOLID
uniform float antialiased;

// The share of the pixel's samples that a solid surface takes: 0 for none.
float coverageOf(Surface surface) {
  float slope = antialiased * fwidth(surface.color.a);
  float coverage = recipe.y > 0.5 ? 1.0 : cutoutCoverage(surface.color.a, recipe.x, surface.spread, slope);
#if CASTING
  // A shadow map's texels are large, so dither along an outline would show as ragged.
  coverage = mix(coverage, step(0.5, coverage), smoothstep(0.06, 0.18, fwidth(surface.color.a)));
#endif
  // Drivers round alpha to samples differently, so it is rounded here. Equal alphas would pick equal samples and
  // layers would not add up, so away from edges the samples of a pixel go together.
  float steps = antialiased > 0.5 && (slope > 0.15 || surface.spread < 0.25) ? 4.0 : 1.0;
  // The faintest texels never pass: 8 bits hold too little of their colour.
  float dither = min(1.0 - coverageDither(floor(recipe.z + 0.5)), 1.0 - 0.02 * steps);
  // A plain edge has no detail to keep, and dither would saw it.
  coverage = floor(coverage * steps + (surface.spread < 0.01 ? 0.5 : dither)) / steps;
  return surface.shows && surface.opacity >= fadeDither() ? coverage : 0.0;
}
#endif

// What to write for a surface whose finished colour is `straight`, under BLEND_FUNCTIONS. It may `discard`.
vec4 blendOutput(Surface surface, vec3 straight) {
#if SOLID
  float coverage = coverageOf(surface);
  if (coverage == 0.0) discard;
  return vec4(straight, coverage);
#else
  // The colour is weighted by x + y × alpha, and what is behind is dimmed by z + w × alpha.
  float alpha = surface.color.a;
  vec4 weighted = vec4(straight * (recipe.x + recipe.y * alpha), recipe.z + recipe.w * alpha);
  return surface.shows ? weighted * surface.opacity : vec4(0.0);
#endif
}
