// What every kind of quad hands from its corners to its surface. Both stages start with this.

uniform mat4 projection;
uniform vec3 eyePosition, eyeBack;

varying vec4 tint;
// Solid: the cutoff, 1 if alpha is ignored, and the dither seed. Blended: the weights that `blendOutput` applies.
varying vec4 recipe;
#if POSITIONED
varying vec3 eyeRelativePoint;
#endif
#if SOFT
varying float softness;
#endif
#if FOG && !SOLID
varying float fogFades; // 1 where the blend mode can't take the fog's colour, and fades instead
#endif

// 1 in the modes that show an image's clear texels too.
float ignoresAlpha() {
#if SOLID
  return recipe.y;
#else
  return max(recipe.x, recipe.z);
#endif
}
