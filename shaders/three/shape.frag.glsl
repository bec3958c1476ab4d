// Gives a surface's shape to a material that is not ours, such as that of a depth or normal pass.

void main() {
  surface = makeSurface();
  if (coverageOf(surface) == 0.0) discard;
  threeMain();
#if DEEP
  writeThreeDepth();
#endif
}
