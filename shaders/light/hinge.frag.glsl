// An image turns one way to the camera and another to the light, and the two quads cross. So that the light's doesn't
// shade half of the camera's, a pixel that lies behind it looks its shadow up from just in front of it.

#if SHADOWS
varying vec4 pivotAndRadius, axisAndSlack;

vec3 clearOfOwnShadow(Surface surface, vec3 toLight, float texelSize) {
  vec3 axis = axisAndSlack.xyz;
  float along = dot(axis, toLight);
  vec3 normal = dot(axis, axis) > 2.0 ? axis * sign(along) : toLight - axis * along;
  normal *= inversesqrt(max(dot(normal, normal), 1e-12));
  float cosine = clamp(dot(normal, toLight), 1e-4, 1.0);
  float sine = sqrt(1.0 - cosine * cosine);
  vec3 toPivot = pivotAndRadius.xyz - surface.eyeRelative;
  float toPlane = (dot(toPivot, normal) + axisAndSlack.w + FILTER_TEXELS * texelSize * sine) / cosine;
  // Under a grazing light, the way past the quad's nearest corner is shorter.
  float toCorner = dot(toPivot, toLight) + axisAndSlack.w + pivotAndRadius.w * sine;
  return surface.eyeRelative + toLight * max(min(toPlane, toCorner), 0.0);
}
#endif
