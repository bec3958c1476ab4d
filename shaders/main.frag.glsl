// The regl back end: lights a surface, fogs it and writes it.

void main() {
  Surface surface = makeSurface();
  vec3 color = surface.color.rgb;
#if LIT
  color *= lightOn(surface);
#endif
  color = toOutputSpace(finishColor(surface, color));

  float depth = -dot(surface.eyeRelative, eyeBack);
#if SOFT
  surface.opacity *= clearanceFade(depth, storedDepth() * 2.0 - 1.0);
#endif
#if FOG
  float fog = surface.fogged ? fogAt(depth) : 0.0;
#if !SOLID
  surface.opacity *= 1.0 - fog * fogFades;
  fog *= 1.0 - fogFades;
#endif
  color = mix(color, toOutputSpace(fogColor), fog);
#endif
  fragColor = blendOutput(surface, color);
#if DEEP
  writeDepth(surface);
#endif
}
