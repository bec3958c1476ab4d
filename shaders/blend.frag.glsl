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
  float toStraight = 1.0 / max(alpha, 1e-5);
  float effect = tint.a;
  vec3 color = toOutputSpace(texel.rgb * toStraight * tint.rgb);
#if SOFT
  effect *= clearanceFade();
#endif
#if FOG
  float fog = fogAt(haze.x);
  color = mix(color, toOutputSpace(fogColor), fog * haze.z);
  effect *= 1.0 - fog * (1.0 - haze.z);
#endif

#if SOLID
  // A hard cutoff would thin foliage out as its mips blur. Spread widens the step into a ramp that keeps the mean.
  float cutoff = recipe.x * 0.9995;
  float ramp = clamp(max(spread, antialiased * fwidth(alpha)), 1e-5, 1.0);
  float coverage = recipe.y > 0.5 ? 1.0 : clamp((alpha - cutoff) / ramp + cutoff, 0.0, 1.0);
  float noise = coverageDither(floor(recipe.z + 0.5));
  if (coverage < noise * (1.0 - antialiased) + 0.0005 || effect < fadeDither()) discard;
  // With alpha to coverage, equal alphas pick equal samples; the jitter lets layers add up there too.
  float jitter = (noise - 0.5) * spread * min(coverage, 1.0 - coverage);
  fragColor = vec4(color, mix(1.0, coverage + jitter, antialiased));
#else
  fragColor = effect * vec4(color * (recipe.x + recipe.y * alpha), recipe.z + recipe.w * alpha);
#endif
}
