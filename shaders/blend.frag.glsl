// Applies the blend mode, tint, opacity, fog and softness to a texel.

varying vec4 tint;
varying vec4 recipe;
#if FOG || SOFT
varying vec3 haze;
#endif
#if SOLID
uniform float antialiased;
#endif

#if SOFT
uniform highp sampler2D sceneDepth;
uniform vec2 targetSize;
uniform mat4 projection;

float clearanceFade() {
  float z = texture2D(sceneDepth, gl_FragCoord.xy / targetSize).r * 2.0 - 1.0;
  float depth = (projection[3].z - z * projection[3].w) / (projection[2].z - z * projection[2].w);
  return haze.y > 0.0 && z < 1.0 ? clamp((depth - haze.x) / haze.y, 0.0, 1.0) : 1.0;
}
#endif

// The last step of every fragment shader. `texel` is premultiplied. `spread`, from 0 to 1, is how much of
// its alpha is the average of finer detail, such as leaves and gaps, rather than true translucency.
void emitTexel(vec4 texel, float spread) {
  float alpha = texel.a;
  float effect = tint.a;
  vec3 color = toOutputSpace(texel.rgb / max(alpha, 1e-5) * tint.rgb);
#if SOFT
  effect *= clearanceFade();
#endif
#if FOG
  float fog = fogAt(haze.x);
  color = mix(color, toOutputSpace(fogColor), fog * haze.z);
  effect *= 1.0 - fog * (1.0 - haze.z);
#endif

#if SOLID
  float slope = antialiased * fwidth(alpha);
  float coverage = recipe.y > 0.5 ? 1.0 : cutoutCoverage(alpha, recipe.x, spread, slope);
  // Drivers round alpha to samples differently, so it is rounded here. Equal alphas would pick equal samples and
  // layers would not add up, so away from edges the samples of a pixel go together.
  float steps = antialiased > 0.5 && (slope > 0.15 || spread < 0.25) ? 4.0 : 1.0;
  // The faintest texels never pass: 8 bits hold too little of their colour.
  coverage = floor(coverage * steps + min(1.0 - coverageDither(floor(recipe.z + 0.5)), 1.0 - 0.02 * steps)) / steps;
  if (coverage == 0.0 || effect < fadeDither()) discard;
  fragColor = vec4(color, coverage);
#else
  fragColor = effect * vec4(color * (recipe.x + recipe.y * alpha), recipe.z + recipe.w * alpha);
#endif
}
