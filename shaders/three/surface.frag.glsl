// What the pieces that are put into three.js's fragment shader read.

uniform mat3 workingFromSrgb;

Surface surface;

// From sRGB to the linear space in which three.js lights.
vec3 toWorkingSpace(vec3 color) {
  return workingFromSrgb * sRGBTransferEOTF(vec4(max(color, 0.0), 1.0)).rgb;
}

vec3 toViewSpace(vec3 direction) {
  return mat3(viewMatrix) * direction;
}

vec3 fromViewSpace(vec3 direction) {
  return direction * mat3(viewMatrix);
}

#if SCENE_LIGHTS
// Lambert's cosine. A canvas mixes lit and unlit leaves in sRGB, which comes out darker than their mean light.
float directShare(vec3 toLight) {
  float evened = 1.0 - 0.38 * float(SRGB_OUTPUT) * surface.scatter;
  return lightCaught(surface.normal, surface.scatter, fromViewSpace(toLight)) * evened;
}
#endif

bool takesSceneLights() {
  return SCENE_LIGHTS == 1 && surface.lit;
}

#if DEEP
uniform mat4 threeProjection;

vec4 surfaceInClipSpace() {
  return threeProjection * vec4(toViewSpace(depthPointOf(surface)), 1.0);
}
#define PACKED_Z_AND_W surfaceInClipSpace().zw
#else
#define PACKED_Z_AND_W vHighPrecisionZW
#endif
