// three.js finds a mesh's place in each shadow map per vertex. A billboard's depends on the pixel and the light.

#if NUM_SPOT_LIGHT_COORDS > 0
uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
#endif
#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
#if defined(USE_SHADOWMAP) && NUM_POINT_LIGHT_SHADOWS > 0
uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
#endif

// In the world. `toLight` is in view space.
vec4 receiverFor(vec3 toLight, float normalBias) {
  return vec4(eyePosition + surface.eyeRelative + surface.normal * normalBias, 1.0);
}
