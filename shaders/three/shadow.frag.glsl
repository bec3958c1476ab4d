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

// A point light's matrix only moves the light to the origin, and each face of its cube spans a right angle.
float mapWidthAt(vec4 inMap, mat4 mapFromWorld, bool isCube) {
  mat4 rows = transpose(mapFromWorld);
  return isCube ? 2.0 * length(inMap.xyz) : abs(inMap.w) / length(rows[0].xyz - 0.5 * rows[3].xyz);
}

// `toLight` is in view space. `settings` are the shadow's width in texels, its radius and its normal bias.
vec4 placeInShadowMap(mat4 mapFromWorld, bool isCube, vec3 toLight, vec3 settings) {
  vec3 point = surface.eyeRelative;
#if SHADOWS
  if (hasFlag(surfaceFlags(), FLAG_CAST_SHADOW)) {
    float texel = mapWidthAt(mapFromWorld * vec4(eyePosition + point, 1.0), mapFromWorld, isCube) / settings.x;
    point = clearOfOwnShadow(surface, fromViewSpace(toLight), texel * (settings.y + 1.5) / FILTER_TEXELS);
    // A quad that faces the light squarely would still tie with its own depth.
    point += fromViewSpace(toLight) * texel;
  }
#endif
  return mapFromWorld * vec4(eyePosition + point + surface.normal * settings.z, 1.0);
}
