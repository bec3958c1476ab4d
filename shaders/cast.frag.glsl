// The regl back end's shadow pass, which writes only depth.

void main() {
  Surface surface = makeSurface();
  if (coverageOf(surface) == 0.0) discard;
#if DEEP
  writeDepth(surface);
#endif
  fragColor = vec4(0.0);
}
