// Lights meshes and impostors alike, so that one can fade into the other.

uniform vec3 sunColor, ambient;

varying vec4 sun;
varying vec3 squash;

// A normal shorter than 1 is the mean of many, such as leaves', of which some catch the sun from any side.
vec3 lightOn(vec3 normal) {
  float agreement = min(dot(normal, normal), 1.0);
  vec3 squashed = normal * squash;
  float facing = dot(squashed, sun.xyz) * sqrt(agreement / max(dot(squashed, squashed), 1e-8));
  float aslant = 1.0 - abs(facing);
  return ambient + sunColor * 0.5 * (facing + sqrt(facing * facing + 0.27 * (1.0 - agreement) * aslant * aslant));
}

// Coverage is the mean of finer detail until a texel outgrows a pixel. From there on, edges are sharpened.
// Around one to one it stays below 0.25, where `emitTexel` still shades a pixel by quarters.
float spreadOf(float texelsPerPixel) {
  float texels = texelsPerPixel * texelsPerPixel;
  return clamp(0.1 * texels, min(0.5 * texels, 0.24), 1.0);
}

// Ends an impostor's fragment shader. `color` and `normal` are as the atlases hold them: times coverage.
void emitModelTexel(vec4 color, vec3 normal, float spread) {
  emitTexel(vec4(color.rgb * lightOn(normal * (2.0 / max(color.a, 1e-3)) - 1.0), color.a), spread);
  // Modes that ignore alpha would show the whole quad.
#if SOLID
  float ignoresAlpha = recipe.y;
#else
  float ignoresAlpha = max(recipe.x, recipe.z);
#endif
  if (color.a < 0.002 + 0.5 * ignoresAlpha || fadeDither() <= sun.w) discard;
}
