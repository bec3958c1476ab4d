uniform sampler2D colors, surfaces;
uniform float atlasSize;

varying vec4 ray0, ray1, ray2;
varying vec4 cells01;
varying vec4 cell2AndSize;
varying vec4 weights;

vec4 readCell(sampler2D atlas, vec2 cell, vec2 place) {
  return sampleLevel(atlas, cell + clamp(place, 0.0, 1.0) * cell2AndSize.zw, max(weights.w, 0.0), atlasSize);
}

// Weighted sums over the views.
struct Blend {
  vec4 color;
  vec3 normal;
  float weight, detail;
};

// Follows the ray to the surface that this view saw, so that all three views show the same spot.
void addView(inout Blend blend, vec4 ray, vec2 cell, float weight) {
  float depth = readCell(surfaces, cell, ray.xy + ray.zw * 0.5).a;
  depth = readCell(surfaces, cell, ray.xy + ray.zw * depth).a;
  vec2 place = ray.xy + ray.zw * depth;
  vec2 inside = step(abs(place - 0.5), vec2(0.5));
  float shown = inside.x * inside.y;
  vec4 color = readCell(colors, cell, place) * shown;
  vec4 surface = readCell(surfaces, cell, place);
  // A ray that ends off the surface has passed behind something. The other views know better.
  vec2 miss = ray.zw * (surface.a - depth);
  weight /= 1.0 + 12000.0 * dot(miss, miss);
  blend.color += color * weight;
  blend.normal += surface.rgb * (shown * weight);
  blend.weight += weight;
  blend.detail += color.a * (1.0 - color.a) * weight;
}

void main() {
  Blend blend = Blend(vec4(0.0), vec3(0.0), 0.0, 0.0);
  addView(blend, ray0, cells01.xy, weights.x);
  addView(blend, ray1, cells01.zw, weights.y);
  addView(blend, ray2, cell2AndSize.xy, weights.z);
  vec4 color = blend.color / blend.weight;
  // Where the views disagree, the majority wins. Dithering that would show ghosts.
  float agreement = min(blend.detail / (blend.weight * max(color.a * (1.0 - color.a), 1e-4)), 1.0);
  emitBodyTexel(color, blend.normal / blend.weight, spreadOf(exp2(weights.w)) * agreement);
}
