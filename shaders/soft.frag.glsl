// Fades a quad as it nears the host's geometry.

#if SOFT
uniform highp sampler2D sceneDepth;
uniform vec2 targetSize;

float storedDepth() {
  return texture2D(sceneDepth, pixelCentre() / targetSize).r;
}

// `z` is the scene's, from −1 at the near plane to 1 at the far one.
float clearanceFade(float depth, float z) {
  float behind = (projection[3].z - z * projection[3].w) / (projection[2].z - z * projection[2].w);
  return softness > 0.0 && z < 1.0 ? clamp((behind - depth) / softness, 0.0, 1.0) : 1.0;
}
#endif
