// Turns a quad's blend mode into weights, so that blend.frag.glsl serves every mode without a branch.

const float OPAQUE = 0.0, BACKGROUND = 1.0, ADD = 2.0, ALPHA = 3.0, MODULATE = 5.0, DARKEN = 6.0, INVERT = 7.0, MULTIPLY = 9.0;

uniform vec3 eyeBack;

varying vec4 tint;
varying vec4 recipe;
#if FOG || SOFT
varying vec3 haze; // depth, softness, and whether fog colours the quad or fades it
#endif

// The last step of every vertex shader.
void emitCorner(Quad quad, vec3 eyeRelativeCorner) {
  float mode = quad.mode;
  tint = vec4(max(quad.color.rgb, 0.0), min(quad.color.a, 1.0));
#if SOLID
  recipe = vec4(quad.cutoff, float(mode == OPAQUE), quad.seed, 0.0);
#else
  float replaces = float(mode == MODULATE || mode == INVERT);
  float straight = replaces + float(mode == ADD);
  float darkens = float(mode == DARKEN);
  float covers = float(mode == ALPHA || mode == MULTIPLY);
  // Colour is (x / alpha + y) × the premultiplied texel. What is behind is dimmed by z + w × alpha.
  recipe = vec4(straight, 1.0 - straight - darkens, replaces + darkens, covers - darkens);
#endif
#if FOG || SOFT
  haze = vec3(-dot(eyeRelativeCorner, eyeBack), quad.softness, float(SOLID == 1 || mode == ALPHA));
#endif
  bool shows = quad.shows && mode != BACKGROUND && tint.a > 0.0;
  gl_Position = shows ? clipFromEye * vec4(eyeRelativeCorner, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
