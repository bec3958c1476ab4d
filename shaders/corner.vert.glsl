// Makes one corner of a surface. A back end's `main` calls `makeCorner`, and projects what it returns.

uniform float viewportHeight;

struct Corner {
  vec3 eyeRelative;
  bool shows;
};

// Each source defines this: it finds the quad, and sets the source's own varyings.
Corner placeCorner(out Quad quad);

// Turns a blend mode into weights, so that one fragment shader serves every mode without a branch.
vec4 recipeOf(Quad quad) {
  float mode = quad.mode;
#if SOLID
  return vec4(quad.cutoff, float(mode == BLEND_OPAQUE), quad.seed, 0.0);
#else
  float replaces = float(mode == BLEND_MODULATE || mode == BLEND_INVERT);
  float straight = replaces + float(mode == BLEND_ADD);
  float darkens = float(mode == BLEND_DARKEN);
  float covers = float(mode == BLEND_ALPHA || mode == BLEND_MULTIPLY);
  return vec4(straight, 1.0 - straight - darkens, replaces + darkens, covers - darkens);
#endif
}

Corner makeCorner() {
  Quad quad;
  Corner made = placeCorner(quad);
  tint = vec4(max(quad.color.rgb, 0.0), min(quad.color.a, 1.0));
  recipe = recipeOf(quad);
#if POSITIONED
  eyeRelativePoint = made.eyeRelative;
#endif
#if SOFT
  softness = quad.softness;
#endif
#if FOG && !SOLID
  fogFades = float(quad.mode != BLEND_ALPHA);
#endif
  made.shows = made.shows && quad.shows && quad.mode != BLEND_BACKGROUND && tint.a > 0.0;
  return made;
}
