// Reads the sun's shadow map. systems/render/light-uniforms.ts gives the values.

#if SHADOWS
uniform highp sampler2D shadowMap;
uniform mat4 shadowFromEye; // to the map's x, y and depth, all in texels
uniform vec3 shadowSizes; // the map's side and its depth in texels, and a texel in world units
uniform vec4 shadowBall; // where the shadows are: relative to the eye, and a radius

float shadowDepthAt(vec2 texel) {
#if __VERSION__ >= 300
  return textureLod(shadowMap, texel / shadowSizes.x, 0.0).r * shadowSizes.y;
#else
  return texture2D(shadowMap, texel / shadowSizes.x).r * shadowSizes.y;
#endif
}

// The share of the sun that reaches a point, from 0 to 1. The normal's plane casts no shadow on it.
float shadowLetsThrough(vec3 eyeRelative, vec3 normal) {
  vec3 place = (shadowFromEye * vec4(eyeRelative, 1.0)).xyz;
  vec2 offCentre = abs(place.xy / shadowSizes.x - 0.5);
  float faded = smoothstep(0.8, 1.0, distance(eyeRelative, shadowBall.xyz) / shadowBall.w);
  // Only another camera than the map's own can see as far as its edge.
  faded = max(faded, smoothstep(0.48, 0.5, max(offCentre.x, offCentre.y)));
  if (faded >= 1.0) return 1.0;

  vec3 facing = normalize((shadowFromEye * vec4(normal, 0.0)).xyz);
  vec2 slope = -facing.xy / max(abs(facing.z), 0.02) * (facing.z < 0.0 ? -1.0 : 1.0);
  vec2 middle = floor(place.xy) + 0.5;
  float share = 0.0;
  for (float row = -1.0; row < 1.5; row++) {
    for (float column = -1.0; column < 1.5; column++) {
      vec2 texel = middle + vec2(column, row);
      vec2 away = texel - place.xy;
      // A quadratic B-spline, whose weights change smoothly from one texel to the next.
      vec2 weights = mix(0.75 - away * away, 0.5 * (1.5 - abs(away)) * (1.5 - abs(away)), abs(vec2(column, row)));
      float ownDepth = place.z + min(dot(slope, away), 0.0) - 1.0 - 0.2 * length(slope);
      share += weights.x * weights.y * step(ownDepth, shadowDepthAt(texel));
    }
  }
  return mix(share, 1.0, faded);
}
#endif
