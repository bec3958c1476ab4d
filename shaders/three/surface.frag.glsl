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

bool takesSceneLights() {
  return SCENE_LIGHTS == 1 && surface.lit;
}
