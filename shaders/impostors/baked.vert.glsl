// Chooses the three baked views nearest to the eye. systems/impostors/baked/bake-atlas.ts lays the table out.

uniform sampler2D bakes;
uniform float bakesRows;

// This pixel's ray in each view's tile: where it crosses depth 0, and how far it moves up to depth 1.
// Each comes times its slant to the view, since only that product is linear across the quad.
varying vec4 ray0, ray1, ray2;
varying vec4 slantsAndLevel; // the mip level is negative when magnified
varying vec4 tiles01; // where the first two tiles start in the atlas; the third is diagonally next to the first
varying vec4 sizeAndWeights; // of a tile, and of the last two views. Varyings are scarce, so w has 2 × stepCount added
#if RELIEF
varying vec3 rises; // how far each view's depth 0 lies above this pixel, along that view
#endif

// The inverse of `viewDirection`, from −1 to 1.
vec2 placeOnGrid(vec3 look, bool sphere) {
  vec2 onFace = look.xz / max(abs(look.x) + abs(look.z) + (sphere ? abs(look.y) : max(look.y, 0.0)), 1e-6);
  if (!sphere) return vec2(onFace.x + onFace.y, onFace.x - onFace.y);
  return look.y >= 0.0 ? onFace : (1.0 - abs(onFace.yx)) * (step(0.0, onFace) * 2.0 - 1.0);
}

vec4 rayInView(float view, vec3 point, vec3 toEye, out float slant, out float rise) {
  vec2 place = placeIn(bakesRows, view, 2.0);
  vec4 across = texture2D(bakes, place);
  vec4 along = texelAt(bakes, place, 1.0);
  vec3 look = normalize(cross(across.xyz, along.xyz));
  slant = max(dot(toEye, look), LEAST_SLANT);
  rise = 1.0 - dot(point, look);
  vec4 nearest = vec4(point * slant + toEye * rise, slant);
  return vec4(dot(across, nearest), dot(along, nearest), -2.0 * dot(across.xyz, toEye), -2.0 * dot(along.xyz, toEye));
}

Corner placeCorner(out Quad quad) {
  quad = readQuad();
  Model model = readModel(quad);
  vec2 place = placeIn(bakesRows, quad.frame, 4.0);
  vec4 views = texture2D(bakes, place); // the first one's row, grid, flattening (negative for a sphere), pixels per tile
  vec4 tile = texelAt(bakes, place, 1.0); // where the first tile starts, and a tile's size
  vec4 shape = texelAt(bakes, place, 2.0); // girth, half height, foot, translucent
  seeThrough = shape.w;
  bool sphere = views.z < 0.0;

  vec3 right = normalize(vec3(model.look.z, 0.0, -model.look.x) + vec3(1e-9, 0.0, 0.0));
  // Parallax carries the lowest views of a hemisphere 20° on. From farther below, the picture stays that one.
  vec2 lowest = vec2(-right.z, right.x) * sqrt(1.0 - LOWEST_LOOK * LOWEST_LOOK);
  vec3 look = sphere || model.look.y > LOWEST_LOOK ? model.look : vec3(lowest.x, LOWEST_LOOK, lowest.y);
  vec3 up = cross(look, right);

  vec3 cylinder = vec3(shape.x, shape.y * up.y + shape.x * abs(look.y), shape.x * up.y + shape.y * abs(look.y));
  vec2 extent = min(cylinder.xy / (1.0 - model.closeness * min(cylinder.z, 1.0)), inversesqrt(1.0 - model.closeness * model.closeness));
  vec2 onQuad = (corner.xy * 2.0 - 1.0) * (extent + min(model.pixel, 0.5) * 0.5 + outlineMargin(quad, model));
  vec3 point = right * onQuad.x + up * onQuad.y;
  vec3 toEye = look - point * model.closeness;

  float last = views.y - 1.0;
  vec2 onGrid = (placeOnGrid(look / vec3(1.0, abs(views.z), 1.0), sphere) * 0.5 + 0.5) * last;
  vec2 view0 = clamp(floor(onGrid), 0.0, last - 1.0);
  // Rounding can leave the grid at its rim, and a weight below 0 would end under a square root.
  vec2 within = clamp(onGrid - view0, 0.0, 1.0);
  vec2 view1 = view0 + (within.x > within.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
  vec2 view2 = view0 + 1.0;
  vec3 weights = vec3(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));

  float pixels = 2.0 / max(model.pixel, 1e-6);
  // Along each ray. 0 stands for one step through the first view alone.
  float stepCount = pixels < ONE_VIEW_PIXELS ? 0.0 : min(ceil(pixels / PIXELS_PER_STEP), MOST_STEPS);
  if (stepCount == 0.0) {
    if (weights.x < max(weights.y, weights.z)) view0 = weights.y > weights.z ? view1 : view2;
    weights = vec3(1.0, 0.0, 0.0);
  }

  vec2 rowOf = vec2(1.0, views.y);
  vec3 slants, rise;
  ray0 = rayInView(views.x + dot(view0, rowOf), point, toEye, slants.x, rise.x);
  ray1 = rayInView(views.x + dot(view1, rowOf), point, toEye, slants.y, rise.y);
  ray2 = rayInView(views.x + dot(view2, rowOf), point, toEye, slants.z, rise.z);
#if RELIEF
  rises = rise;
#endif
  tiles01 = tile.xyxy + vec4(view0, view1) * tile.zwzw;
  sizeAndWeights = vec4(tile.zw, weights.y, weights.z + 2.0 * stepCount);

  // Tiles are fitted to the model, so their texels aren't square. The level suits their mean size.
  vec2 shown = clamp(cylinder.xy, 0.05, 1.0);
  float texelsPerPixel = views.w * 0.5 * model.pixel * inversesqrt(shown.x * shown.y);
  float level = log2(clamp(texelsPerPixel, 0.01, views.w / 4.0));
  slantsAndLevel = vec4(slants, level);
  return modelCorner(quad, model, right * onQuad.x + cross(model.look, right) * onQuad.y, shape.z, shape.y);
}
