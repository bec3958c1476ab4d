// Tells an image's pixels where it stands in a shadow map. systems/material/hinge.ts fills the part.

#if SHADOWS
uniform vec2 hingeStarts;

varying vec4 pivotAndRadius;
varying vec4 axisAndSlack; // the axis is 0 if it turns freely. If it never turns, twice its normal is here instead

// Takes the quad before the wind has bent it.
void writeHinge(Quad quad) {
  vec4 hinge = readPart(quad, hingeStarts, 1.0, 0.0);
  float toEnd = length(quad.up) * (abs(quad.material.w - 0.5) + 0.5);
  float bend = length(windLean) * abs(quad.material.z) * toEnd + SHADER_REACH;
  pivotAndRadius = vec4(quad.centre + quad.up * (quad.material.w - 0.5), length(vec2(toEnd, 0.5 * length(quad.right))) + hinge.w);
  axisAndSlack = vec4(hinge.x > 1.5 ? 2.0 * normalize(cross(quad.right, quad.up)) : hinge.xyz, hinge.w + bend);
}
#endif
