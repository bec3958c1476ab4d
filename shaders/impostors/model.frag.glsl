// Gives meshes and impostors the same surface, so that one can fade into the other.

varying vec4 modelTurn;
varying vec3 squash;
varying float meshShare;
varying float seeThrough;

// A normal shorter than 1 is the mean of many.
void setModelNormal(inout Surface surface, vec3 inModel) {
  vec3 squashed = inModel * squash;
  squashed *= inversesqrt(max(dot(squashed, squashed), 1e-8));
  surface.normal = squashed + 2.0 * cross(modelTurn.xyz, cross(modelTurn.xyz, squashed) + modelTurn.w * squashed);
  surface.lit = !hasFlag(surfaceFlags(), FLAG_UNLIT);
  surface.scatter = 1.0 - min(dot(inModel, inModel), 1.0);
}

#if OUTLINE || SHADE
float shapeAt(vec2 onFrame) {
  return frameTexel(onFrame).a;
}

// From this pixel to that place in the frame.
vec2 pixelsTo(vec2 onFrame) {
  mat2 undo = mat2(uvPerPixel[1].y, -uvPerPixel[0].y, -uvPerPixel[1].x, uvPerPixel[0].x);
  return undo * (onFrame - uvAndFlags.xy) / (undo * uvPerPixel[0]).x;
}

// What a varying holds that many pixels away.
#define BESIDE(value, pixels) (value + dFdx(value) * pixels.x + dFdy(value) * pixels.y)
#else
#define BESIDE(value, pixels) value
#endif

// Coverage is the mean of finer detail until a texel outgrows a pixel. From there on, edges are sharpened.
// Around one to one it stays below 0.25, where `coverageOf` still shades a pixel by quarters.
// Sharpening would wipe out faint panes.
float spreadOf(float texelsPerPixel) {
  float texels = texelsPerPixel * texelsPerPixel;
  return max(clamp(0.1 * texels, min(0.5 * texels, 0.24), 1.0), seeThrough);
}

// An impostor's surface. `color` and `normal` are as the atlases hold them: times coverage.
Surface modelSurface(vec4 color, vec3 normal, float spread) {
  Surface surface = surfaceOf(color, spread);
  setModelNormal(surface, normal * (2.0 / max(color.a, 1e-3)) - 1.0);
  // Modes that ignore alpha would show the whole quad.
  surface.shows = surface.color.a >= 0.002 + 0.5 * ignoresAlpha() && fadeDither() > meshShare;
  return surface;
}
