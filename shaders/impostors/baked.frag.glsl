// Follows this pixel's ray through three baked views, and blends what it meets. trace-bake.ts does the same for picks.

uniform sampler2D colors, normals, depths;
uniform float atlasSize;

varying vec4 ray0, ray1, ray2;
varying vec4 slantsAndLevel;
varying vec4 tiles01;
varying vec4 sizeAndWeights;
varying float stepCount;

// Without explicit levels, `sampleLevel` needs derivatives, which a branch between neighbouring pixels would spoil.
#if defined(GL_EXT_shader_texture_lod) || __VERSION__ >= 300
#define ONLY_IF(condition) if (condition)
#else
#define ONLY_IF(condition)
#endif

// Weighted sums over the views.
struct Blend {
  vec4 color, normal;
  float weight, detail;
};

// What a ray met in one view.
struct Meeting {
  vec4 color;
  float coverage, depth;
};

// The depths of the model's front and back, where the ray is at `depth`.
vec2 bodyAt(vec4 ray, vec2 tile, float depth) {
  float margin = 0.5 / (sizeAndWeights.x * atlasSize);
  vec2 texel = texture2D(depths, tile + clamp(ray.xy + ray.zw * depth, margin, 1.0 - margin) * sizeAndWeights.xy).ra;
  return vec2(texel.x, texel.x + texel.y);
}

vec4 atlasAt(sampler2D atlas, vec4 ray, vec2 tile, float depth) {
  vec2 place = ray.xy + ray.zw * depth;
  float inTile = step(max(abs(place.x - 0.5), abs(place.y - 0.5)), 0.5);
  return sampleLevel(atlas, tile + place * sizeAndWeights.xy, max(slantsAndLevel.w, 0.0), atlasSize) * inTile;
}

// A ray is covered where it passes between the model's front and back, even if this view could not see that spot.
// Each step slides along the ray to the body nearby, so that a leaf between two steps isn't missed.
Meeting march(vec4 ray, vec2 tile) {
  Meeting met = Meeting(vec4(0.0), 0.0, 0.5);
  float stride = MARCH_SPAN / stepCount;
  float mostGained = 0.0;
  for (float nth = 0.5; nth < MOST_STEPS; nth++) {
    if (nth > stepCount) break;
    ONLY_IF(met.coverage < FULL_COVERAGE) {
      float depth = 0.5 - 0.5 * MARCH_SPAN + nth * stride;
      vec2 body = bodyAt(ray, tile, depth);
      float nearness = min(STEP_REACH - STEP_FADE * abs(clamp(depth, body.x, body.y) - depth) / stride, 1.0);
      ONLY_IF(nearness > met.coverage) {
        depth = depth - body.x < 0.5 * stride ? body.x : min(depth, body.y);
        vec4 color = atlasAt(colors, ray, tile, depth);
        float gained = color.a * nearness - met.coverage;
        if (gained > mostGained) met = Meeting(color, met.coverage, depth);
        mostGained = max(mostGained, gained);
        met.coverage += max(gained, 0.0);
      }
    }
  }
  return met;
}

void addView(inout Blend blend, vec4 ray, vec2 tile, float weight) {
  Meeting met = march(ray, tile);
  ONLY_IF(met.coverage > 0.0) {
    // Behind the front, a view only guesses: there may be a gap, or another colour. The other views know better.
    vec2 miss = ray.zw * (bodyAt(ray, tile, met.depth).x - met.depth) * sign(met.coverage);
    weight /= 1.0 + MISS_PENALTY * dot(miss, miss);
    float share = weight * met.coverage / max(met.color.a, 1e-3);
    blend.color += met.color * share;
    blend.normal += atlasAt(normals, ray, tile, met.depth) * share;
    blend.detail += met.coverage * (1.0 - met.coverage) * weight;
  }
  blend.weight += weight;
}

// For the pixel that lies `away` from this one.
Blend blendViews(vec2 away) {
  vec3 perSlant = 1.0 / BESIDE(slantsAndLevel.xyz, away);
  vec4 first = BESIDE(ray0, away) * perSlant.x;
  if (stepCount < 0.5) return Blend(atlasAt(colors, first, tiles01.xy, 0.5), atlasAt(normals, first, tiles01.xy, 0.5), 1.0, 1.0);
  Blend blend = Blend(vec4(0.0), vec4(0.0), 0.0, 0.0);
  vec2 weights = sizeAndWeights.zw;
  addView(blend, first, tiles01.xy, max(1.0 - weights.x - weights.y, 0.0));
  addView(blend, BESIDE(ray1, away) * perSlant.y, tiles01.zw, weights.x);
  addView(blend, BESIDE(ray2, away) * perSlant.z, tiles01.xy + sizeAndWeights.xy, weights.y);
  return Blend(blend.color / blend.weight, blend.normal / blend.weight, 1.0, blend.detail / blend.weight);
}

#if OUTLINE || SHADE
vec4 frameTexel(vec2 onFrame) {
  return blendViews(pixelsTo(onFrame)).color;
}
#endif

Surface readSurface() {
  Blend blend = blendViews(vec2(0.0));
  // Where the views disagree, the majority wins. Dithering that would show ghosts.
  float agreement = min(blend.detail / max(blend.color.a * (1.0 - blend.color.a), 1e-4), 1.0);
  // Only fine detail is dithered. The edge of something solid is drawn as an edge.
  float fineness = min(blend.normal.a / max(blend.color.a, 1e-4), 1.0);
  float spread = max(spreadOf(exp2(slantsAndLevel.w)) * fineness, seeThrough) * agreement;
  return modelSurface(blend.color, blend.normal.rgb * (31.0 / NORMAL_STEPS), spread);
}
