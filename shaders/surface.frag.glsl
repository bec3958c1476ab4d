// Makes one pixel of a surface, before any light or fog. A back end's `main` calls `makeSurface`.

struct Surface {
  vec4 color; // straight sRGB times the tint, and the image's own alpha
  float opacity;
  // How much of the alpha is the average of finer detail, such as leaves and gaps, rather than translucency.
  float spread;
  vec3 normal; // in the world, of length 1
  // Above 0, the normal is the mean of many, such as leaves'. At 1 they point every way.
  float scatter;
  vec3 eyeRelative;
  bool lit;
  // Sources never `discard`, since that would spoil the derivatives that come after.
  bool shows;
};

// Each source defines this. It starts from `surfaceOf`.
Surface readSurface();

// `texel` is premultiplied.
Surface surfaceOf(vec4 texel, float spread) {
  Surface surface;
  surface.color = vec4(texel.rgb / max(texel.a, 1e-5) * tint.rgb, texel.a);
  surface.opacity = tint.a;
  surface.spread = spread;
  surface.normal = eyeBack;
  surface.scatter = 0.0;
#if POSITIONED
  surface.eyeRelative = eyeRelativePoint;
#else
  surface.eyeRelative = vec3(0.0);
#endif
  surface.lit = LIT == 1;
  surface.shows = true;
  return surface;
}

Surface makeSurface() {
  return readSurface();
}
