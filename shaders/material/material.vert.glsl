// Unpacks a quad's material, and bends it in the wind.

#if MATERIAL
uniform float pixelRatio;
uniform vec3 windLean, windPhases, windWeights;
uniform mat3 windWaves;

vec3 bytesOf(float number) {
  return mod(floor(number / vec3(1.0, 256.0, 65536.0)), 256.0);
}

float flagsOf(Quad quad) {
  return bytesOf(quad.material.x).x;
}

// In device pixels.
float outlinePixelsOf(Quad quad) {
  return bytesOf(quad.material.x).z / OUTLINE_STEPS * pixelRatio;
}

// How far the wind moves a point, per unit of height. systems/view/gusts.ts does the same for picks.
vec3 leanAt(Quad quad, vec3 eyeRelativeFoot) {
  float gust = 1.0 + dot(windWeights, sin(eyeRelativeFoot * windWaves + windPhases) - 1.0);
  return windLean * (gust * quad.material.z);
}

void writeMaterial(Quad quad, vec2 onFrame) {
  uvAndFlags = vec3(onFrame, flagsOf(quad));
  overlayColor = vec4(bytesOf(quad.material.y), bytesOf(quad.material.x).y) / 255.0;
#if DETAIL
  emissiveColor = quad.glow.rgb;
#endif
#if OUTLINE
  outlineColorAndPixels = vec4(bytesOf(quad.glow.w) / 255.0, outlinePixelsOf(quad));
#endif
#if SHADE
  shaderParams = quad.params;
#endif
}
#endif
