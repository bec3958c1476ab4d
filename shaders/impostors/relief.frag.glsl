// Takes an impostor's pixel from its quad to the model's surface. relief.ts does the same for picks.

#if RELIEF
varying vec4 towardEye; // the move in the world per unit of height in the model's ball, and the quad's own height
#endif
#if DEEP
uniform mat4 clipFromEye;
varying float depthShare;
#endif

// `height` is the surface's, from the model's centre toward the eye. Where nothing covers the pixel, it is unknown.
void raiseSurface(inout Surface surface, float height, float coverage) {
#if RELIEF
  if (coverage > 0.03) surface.eyeRelative += towardEye.xyz * (height - towardEye.w);
#endif
}

#if DEEP
// Where the impostor meets other things. A small one keeps to its quad.
vec3 depthPointOf(Surface surface) {
  vec3 point = mix(eyeRelativePoint, surface.eyeRelative, depthShare);
  vec4 clip = clipFromEye * vec4(point, 1.0);
  // From inside the model, the picture shows surfaces that lie behind the eye.
  return abs(clip.z) < clip.w ? point : eyeRelativePoint;
}

void writeDepth(Surface surface) {
#ifdef fragDepth
  vec4 clip = clipFromEye * vec4(depthPointOf(surface), 1.0);
  fragDepth = gl_DepthRange.near + gl_DepthRange.diff * (0.5 + 0.5 * clip.z / clip.w);
#endif
}
#endif

#if SHADOWS
varying float modelRadius;
#if __VERSION__ < 300
varying vec3 modelCentre; // WebGL2 has no use for it, and promises no room
#endif

// A model casts from its impostor, whose depths are a little off its surface.
vec3 clearOfOwnShadow(Surface surface, vec3 toLight, float texelSize) {
#if __VERSION__ >= 300 || defined(fragDepth)
  float error = max(DEPTH_ERROR * modelRadius, FILTER_TEXELS * texelSize);
  return surface.eyeRelative + (surface.normal + toLight) * error;
#else
  // The shadow map holds the impostor's flat quad, which lies somewhere in the ball.
  return surface.eyeRelative + toLight * (dot(modelCentre - surface.eyeRelative, toLight) + modelRadius);
#endif
}
#endif
