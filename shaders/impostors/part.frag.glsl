// A mesh's material, for the mesh itself and for the pictures taken of it.

uniform sampler2D image;
uniform vec2 imageSize;
uniform vec4 spreadSteps;
uniform bool bentNormals, singleSided, translucent, linearLight;

varying vec3 modelPoint, modelNormal;
varying vec3 modelUv;
varying vec4 modelColor;

// Multiplies an sRGB colour by a linear one.
vec3 timesLight(vec3 srgb, vec3 factor) {
  vec3 light = max(factor, 0.0) * mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// Premultiplied.
vec4 partTexel() {
  vec4 texel = texture2D(image, modelUv.xy);
  texel.rgb = linearLight ? timesLight(texel.rgb / max(texel.a, 1e-5), modelColor.rgb) * texel.a : texel.rgb * modelColor.rgb;
  return texel * modelColor.a;
}

float partSpread() {
  vec2 across = dFdx(modelUv.xy) * imageSize;
  vec2 up = dFdy(modelUv.xy) * imageSize;
  return spreadAt(spreadSteps, 0.5 * log2(max(max(dot(across, across), dot(up, up)), 1.0)));
}

// A pane keeps its alpha's share of the pixels, so it needs no sorting. Its two sides keep different ones.
bool isGap(float alpha, float cutoff, float spread, float seed) {
  float coverage = cutoff > 0.0 ? cutoutCoverage(alpha, cutoff, spread, 0.0) : 1.0;
  float side = float(translucent && gl_FrontFacing);
  return min(coverage, translucent ? alpha : 1.0) < coverageDither(floor(seed + 0.5) + side);
}

// The GPU's own culling can't be used, since one draw holds mirrored instances among the others.
bool isHiddenSide(bool mirrored) {
  return singleSided && gl_FrontFacing == mirrored;
}

// On the side that the eye sees, whatever the winding. A mesh without normals is shaded flat.
vec3 partNormal(vec3 toEye) {
  vec3 face = cross(dFdx(modelPoint), dFdy(modelPoint));
  face = normalize(face * 1e6 + toEye * 1e-12) * (dot(face, toEye) < 0.0 ? -1.0 : 1.0);
  if (dot(modelNormal, modelNormal) < 1e-8) return face;
  return normalize(dot(modelNormal, face) < 0.0 && !bentNormals ? -modelNormal : modelNormal);
}
