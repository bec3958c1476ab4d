uniform sampler2D colors, surfaces, distanceField;
uniform float atlasSize;

varying vec4 ray0, ray1, ray2;
varying vec4 slantsAndLevel;
varying vec4 tiles01;
varying vec4 sizeAndWeights;
#if RELIEF
varying vec3 rises;
#else
const vec3 rises = vec3(0.0);
#endif

// Without explicit levels, `sampleLevel` needs derivatives, which a branch would spoil.
#if defined(GL_EXT_shader_texture_lod) || __VERSION__ >= 300
#define ONLY_IF(condition) if (condition)
#else
#define ONLY_IF(condition)
#endif

// Weighted sums over the views.
struct Blend {
  vec4 color;
  vec3 normal;
  float weight, detail;
  // Of the view that counts most, since a mean of two surfaces lies on neither.
  float height, most;
};

// The distance field's texels are twice the size, so at a tile's very edge it would give the next tile's depth.
vec4 fieldAt(vec2 tile, vec2 place) {
  float margin = 2.0 / (sizeAndWeights.x * atlasSize);
  return texture2D(distanceField, tile + clamp(place, margin, 1.0 - margin) * sizeAndWeights.xy);
}

// Follows the ray to the surface that this view saw, so that all three views show the same spot.
// `blur` is how many texels away the filters can reach.
void addView(inout Blend blend, vec4 ray, float rise, float perSlant, vec2 tile, float weight, float blur) {
  ray *= perSlant;
  float first = fieldAt(tile, ray.xy + ray.zw * 0.5).r;
  vec2 second = fieldAt(tile, ray.xy + ray.zw * first).ra;
  vec2 place = ray.xy + ray.zw * second.x;
  vec2 offCentre = abs(place - 0.5);
  vec2 lastStep = abs(ray.zw * (second.x - first)) * (sizeAndWeights.x * atlasSize);
  bool mayShow = max(offCentre.x, offCentre.y) < 0.5 && second.y * 510.0 < max(lastStep.x, lastStep.y) + blur;

  // Half of a quad is usually clear, and these reads are most of the cost.
  ONLY_IF(mayShow) {
    vec2 uv = tile + place * sizeAndWeights.xy;
    vec4 color = sampleLevel(colors, uv, max(slantsAndLevel.w, 0.0), atlasSize) * float(mayShow);
    vec4 surface = sampleLevel(surfaces, uv, max(slantsAndLevel.w, 0.0), atlasSize) * float(mayShow);
    // A ray that ends off the surface has passed behind something. The other views know better.
    vec2 miss = ray.zw * (surface.a - second.x) * float(mayShow);
    weight /= 1.0 + MISS_PENALTY * dot(miss, miss);
    blend.color += color * weight;
    blend.normal += surface.rgb * weight;
    blend.detail += color.a * (1.0 - color.a) * weight;
#if RELIEF
    if (color.a * weight > blend.most) blend.height = (rise - 2.0 * surface.a) * perSlant;
    blend.most = max(blend.most, color.a * weight);
#endif
  }
  blend.weight += weight;
}

// For the pixel that lies `away` from this one.
Blend blendViews(vec2 away) {
  float blur = 2.0 + 2.0 * exp2(slantsAndLevel.w);
  Blend blend = Blend(vec4(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0.0);
  vec3 perSlant = 1.0 / BESIDE(slantsAndLevel.xyz, away);
  vec2 weights = sizeAndWeights.zw;
  addView(blend, BESIDE(ray0, away), rises.x, perSlant.x, tiles01.xy, max(1.0 - weights.x - weights.y, 0.0), blur);
  addView(blend, BESIDE(ray1, away), rises.y, perSlant.y, tiles01.zw, weights.x, blur);
  addView(blend, BESIDE(ray2, away), rises.z, perSlant.z, tiles01.xy + sizeAndWeights.xy, weights.y, blur);
  return blend;
}

#if OUTLINE || SHADE
vec4 frameTexel(vec2 onFrame) {
  Blend blend = blendViews(pixelsTo(onFrame));
  return blend.color / blend.weight;
}
#endif

Surface readSurface() {
  Blend blend = blendViews(vec2(0.0));
  vec4 color = blend.color / blend.weight;
  // Where the views disagree, the majority wins. Dithering that would show ghosts.
  float agreement = min(blend.detail / (blend.weight * max(color.a * (1.0 - color.a), 1e-4)), 1.0);
  Surface surface = modelSurface(color, blend.normal / blend.weight, spreadOf(exp2(slantsAndLevel.w)) * agreement);
  raiseSurface(surface, blend.height, color.a);
  return surface;
}
