// Follows this pixel's ray through three baked views, and blends what it meets. trace-bake.ts does the same for picks.

uniform sampler2D colors, normals, depths;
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

// Loops end by `break`, far short of this. Unrolled, they would take a second to compile and could skip nothing.
#define NEVER_UNROLLED 64.0

// Without explicit levels, `sampleLevel` needs derivatives, which a branch between neighbouring pixels would spoil.
#if defined(GL_EXT_shader_texture_lod) || __VERSION__ >= 300
#define SHORTCUT_IF(condition) if (condition) break
#else
#define SHORTCUT_IF(condition)
#endif

// Weighted sums over the views.
struct Blend {
  vec4 color, normal;
  float weight, detail;
  // Of the view that counts most, since a mean of two surfaces lies on neither.
  float height, most;
};

// What a ray met in one view.
struct Meeting {
  vec4 color;
  float coverage, depth;
  bool isFarOff; // from the whole model, so that no other view need be asked
};

// The depths of the model's front and back, where the ray is at `depth`. Far from the model, see pack-texels.ts.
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
Meeting march(vec4 ray, vec2 tile, float stepCount) {
  Meeting met = Meeting(vec4(0.0), 0.0, 0.5, false);
  float stride = MARCH_SPAN / max(stepCount, 1.0);
  float texelsAway = max(abs(ray.z), abs(ray.w)) * sizeAndWeights.x * atlasSize + 2.0 * exp2(slantsAndLevel.w) + 1.0;
  float mostGained = 0.0;
  for (float nth = 0.5; nth < NEVER_UNROLLED; nth++) {
    float depth = 0.5 - 0.5 * MARCH_SPAN + nth * stride;
    vec2 body = bodyAt(ray, tile, depth);
    bool isLast = nth + 1.0 > stepCount;
    float gap = max(isLast ? 0.0 : body.x - depth, nth < 1.0 ? 0.0 : depth - body.y);
    // A slanted pane midway between two steps would fade in both, and no cutoff hides that.
    float nearness = min(1.0 - STEP_FADE * (gap / stride - 0.5 - 0.25 * seeThrough), 1.0);
    depth = depth - body.x < 0.5 * stride ? body.x : min(depth, body.y);
    vec4 color = atlasAt(colors, ray, tile, depth);
    float gained = color.a * nearness - met.coverage;
    if (gained > mostGained) met = Meeting(color, met.coverage, depth, false);
    mostGained = max(mostGained, gained);
    met.coverage += max(gained, 0.0);
    met.isFarOff = (body.y - 1.0) * 255.0 > texelsAway;
    if (isLast) break;
    SHORTCUT_IF(met.coverage > FULL_COVERAGE || met.isFarOff);
  }
  return met;
}

void addView(inout Blend blend, Meeting met, vec4 ray, vec2 tile, float weight, float rise, float perSlant) {
  // Behind the front, a view only guesses: there may be a gap, or another colour. The other views know better.
  float front = bodyAt(ray, tile, met.depth).x;
  vec2 miss = ray.zw * (front - met.depth) * sign(met.coverage);
  weight /= 1.0 + MISS_PENALTY * dot(miss, miss);
  float share = weight * met.coverage / max(met.color.a, 1e-3);
  blend.color += met.color * share;
  blend.normal += atlasAt(normals, ray, tile, met.depth) * share;
  blend.detail += met.coverage * (1.0 - met.coverage) * weight;
  blend.weight += weight;
  if (met.coverage * weight > blend.most) blend.height = (rise - 2.0 * front) * perSlant;
  blend.most = max(blend.most, met.coverage * weight);
}

// For the pixel that lies `away` from this one.
Blend blendViews(vec2 away) {
  vec3 perSlant = 1.0 / BESIDE(slantsAndLevel.xyz, away);
  mat4 rays = mat4(BESIDE(ray0, away) * perSlant.x, BESIDE(ray1, away) * perSlant.y, BESIDE(ray2, away) * perSlant.z, vec4(0.0));
  float stepCount = floor(sizeAndWeights.w * 0.5 + 0.25);
  vec2 others = sizeAndWeights.zw - vec2(0.0, 2.0 * stepCount);
  vec3 weights = max(vec3(1.0 - others.x - others.y, others), 0.0);
  Blend blend = Blend(vec4(0.0), vec4(0.0), 1e-9, 0.0, 0.0, 0.0);
  for (float view = 0.0; view < NEVER_UNROLLED; view++) {
    vec4 chosen = vec4(equal(vec4(view), vec4(0.0, 1.0, 2.0, 3.0)));
    vec4 ray = rays * chosen;
    vec2 tile = mix(tiles01.xy, tiles01.zw, chosen.y) + sizeAndWeights.xy * chosen.z;
    Meeting met = march(ray, tile, stepCount);
    addView(blend, met, ray, tile, dot(weights, chosen.xyz), dot(rises, chosen.xyz), dot(perSlant, chosen.xyz));
    if (view == 2.0 || stepCount < 0.5) break;
    SHORTCUT_IF(met.isFarOff);
  }
  blend.color /= blend.weight;
  blend.normal /= blend.weight;
  blend.detail /= blend.weight;
  return blend;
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
  Surface surface = modelSurface(blend.color, blend.normal.rgb * (31.0 / NORMAL_STEPS), spread);
  raiseSurface(surface, blend.height, blend.color.a);
  return surface;
}
