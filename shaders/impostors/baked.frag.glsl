uniform sampler2D colors, surfaces;
uniform float atlasSize;

varying vec4 ray0, ray1, ray2;
varying vec4 cells01;
varying vec4 cell2AndSize;
varying vec4 weights;

vec4 readCell(sampler2D atlas, vec2 cell, vec2 place) {
  return sampleLevel(atlas, cell + clamp(place, 0.0, 1.0) * cell2AndSize.zw, max(weights.w, 0.0), atlasSize);
}

// Follows the ray to the surface that this view saw, so that all three views show the same spot.
void addView(inout vec4 color, inout vec3 normal, vec4 ray, vec2 cell, float weight) {
  float depth = readCell(surfaces, cell, ray.xy + ray.zw * 0.5).a;
  depth = readCell(surfaces, cell, ray.xy + ray.zw * depth).a;
  vec2 place = ray.xy + ray.zw * depth;
  vec2 inside = step(abs(place - 0.5), vec2(0.5));
  weight *= inside.x * inside.y;
  color += readCell(colors, cell, place) * weight;
  normal += readCell(surfaces, cell, place).rgb * weight;
}

void main() {
  vec4 color = vec4(0.0);
  vec3 normal = vec3(0.0);
  addView(color, normal, ray0, cells01.xy, weights.x);
  addView(color, normal, ray1, cells01.zw, weights.y);
  addView(color, normal, ray2, cell2AndSize.xy, weights.z);
  emitBodyTexel(color, normal, exp2(weights.w));
}
