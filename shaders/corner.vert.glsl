// Makes one corner of a surface. A back end's `main` calls `makeCorner`, and projects what it returns.

uniform float viewportHeight;

struct Corner {
  vec3 eyeRelative;
  vec3 position; // in the world, which is less exact
  vec2 uv;
  vec4 params;
  bool shows, castsShadow;
};

// Each source defines this: it finds the quad, sets the source's own varyings, and ends with `cornerAt`.
Corner placeCorner(out Quad quad);
#if DISPLACE
vec3 user_displace(Corner given);
#endif

Corner cornerAt(vec3 eyeRelative, vec2 onFrame) {
  return Corner(eyeRelative, eyePosition + eyeRelative, onFrame, vec4(0.0), true, false);
}

bool looksParallel() {
  return projection[2].w == 0.0;
}

vec3 toEyeFrom(vec3 eyeRelative) {
  return looksParallel() ? eyeBack : -eyeRelative;
}

// A device pixel's size there, in world units.
float pixelSizeAt(vec3 eyeRelative) {
  return 2.0 * max((clipFromEye * vec4(eyeRelative, 1.0)).w, 0.0) / abs(projection[1].y * viewportHeight);
}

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
#if MATERIAL
  writeMaterial(quad, made.uv);
  made.castsShadow = hasFlag(flagsOf(quad), FLAG_CAST_SHADOW);
#endif
#if DISPLACE
  made.params = quad.params;
  // Culling allows for no more than the shader's reach.
  vec3 offset = user_displace(made);
  made.eyeRelative += offset * min(SHADER_REACH / max(length(offset), 1e-20), 1.0);
#endif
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
