uniform float cutoff;
uniform vec4 lookAndCloseness;

void main() {
  vec4 texel = partTexel();
#if SURFACE
  vec3 normal = partNormal(lookAndCloseness.xyz - modelPoint * lookAndCloseness.w);
  fragColor = vec4(normal * 0.5 + 0.5, gl_FragCoord.z);
#else
  fragColor = vec4(texel.rgb / max(texel.a, 1e-5), 1.0);
#endif
  if (isGap(texel.a, cutoff, partSpread(), modelUv.z) || isHiddenSide(false)) discard;
}
