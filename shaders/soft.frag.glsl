// Fades a quad as it nears the host's geometry.

#if SOFT
uniform highp sampler2D sceneDepth;
uniform vec2 targetSize;

float clearanceFade(float depth) {
  float z = texture2D(sceneDepth, pixelCentre() / targetSize).r * 2.0 - 1.0;
  float behind = (projection[3].z - z * projection[3].w) / (projection[2].z - z * projection[2].w);
  return softness > 0.0 && z < 1.0 ? clamp((behind - depth) / softness, 0.0, 1.0) : 1.0;
}
#endif
