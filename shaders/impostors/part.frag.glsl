// A mesh's material, for the mesh itself and for the pictures taken of it.

uniform sampler2D image;
uniform vec2 imageSize;
uniform vec4 spreadSteps;
uniform bool bentNormals;

varying vec3 modelPoint, modelNormal;
varying vec3 modelUv;
varying vec4 modelColor;

// Premultiplied.
vec4 partTexel() {
  return texture2D(image, modelUv.xy) * vec4(modelColor.rgb, 1.0) * modelColor.a;
}

float partSpread() {
  vec2 across = dFdx(modelUv.xy) * imageSize;
  vec2 up = dFdy(modelUv.xy) * imageSize;
  return spreadAt(spreadSteps, 0.5 * log2(max(max(dot(across, across), dot(up, up)), 1.0)));
}

bool isLeafGap(float alpha, float cutoff, float spread, float seed) {
  return cutoutCoverage(alpha, cutoff, spread, 0.0) < coverageDither(floor(seed + 0.5));
}

// On the side that the eye sees, whatever the winding. A mesh without normals is shaded flat.
vec3 partNormal(vec3 toEye) {
  vec3 face = cross(dFdx(modelPoint), dFdy(modelPoint));
  face = normalize(face * 1e6 + toEye * 1e-12) * (dot(face, toEye) < 0.0 ? -1.0 : 1.0);
  if (dot(modelNormal, modelNormal) < 1e-8) return face;
  return normalize(dot(modelNormal, face) < 0.0 && !bentNormals ? -modelNormal : modelNormal);
}
